package java.lang;

/** Which test each thread is running, so that parallel tests do not meet each other's rules. */
final class Earlyret0Tests {
    static final long NONE = 0;

    private static final int THREAD = 0;
    private static final int TEST = 1;
    private static final int ENTRY = 2;
    private static final int WIDTH = 3;

    /** Rows of that width, oldest first. */
    private static volatile long[] rows = {};

    private Earlyret0Tests() {}

    static long ofThisThread() {
        long thread = Earlyret0Lane.idOf(Thread.currentThread());
        long[] known = rows;
        for (int row = known.length - WIDTH; row >= 0; row -= WIDTH) {
            if (known[row + THREAD] == thread) {
                return known[row + TEST];
            }
        }
        return NONE;
    }

    private static synchronized void enter(long test, long entry) {
        int row = rows.length;
        long[] longer = new long[row + WIDTH];
        System.arraycopy(rows, 0, longer, 0, row);
        longer[row + THREAD] = Earlyret0Lane.idOf(Thread.currentThread());
        longer[row + TEST] = test;
        longer[row + ENTRY] = entry;
        rows = longer;
    }

    private static synchronized void leave(long entry) {
        for (int row = 0; row < rows.length; row += WIDTH) {
            if (rows[row + ENTRY] == entry) {
                long[] shorter = new long[rows.length - WIDTH];
                System.arraycopy(rows, 0, shorter, 0, row);
                System.arraycopy(rows, row + WIDTH, shorter, row, shorter.length - row);
                rows = shorter;
                return;
            }
        }
    }
}
