package java.lang;

import jdk.internal.misc.Unsafe;

/**
 * A decision that the agent has made in advance for a hot method, so that compiled code need not leave Java for it.
 * The agent's {@code engine/shortcut.rs} says when one is valid. Of the JDK's methods a call runs only those that no
 * rule has taken.
 */
final class EarlyretHook0Shortcut {
    private static final int LANES = 64;
    /** Each word on the board, and each lane's pair of counts, has two cache lines to itself. */
    private static final int LONGS_PER_LINE = 16;
    private static final Unsafe MEMORY = Unsafe.getUnsafe();
    private static final long THREAD_ID = threadIdOffset();

    private final long site;
    /** The address of the agent's board: the current epoch, then for each lane the thread that may use it. */
    private final long board;
    private final long epoch;
    /** Of the argument to test: a reference against the text if there is one, else a primitive against the range. */
    private final int place;
    private final String text;
    private final long low;
    private final long high;
    private final boolean matchesInside;
    /** For a call that matches. This object itself means that the agent must decide. */
    private final Object answer;
    /** For each lane, the calls that did not match and those that fired. */
    private final long[] counts;

    private EarlyretHook0Shortcut(
            long[] numbers, String text, boolean matchesInside, boolean isSettled, Object answer, long[] counts) {
        site = numbers[0];
        board = numbers[1];
        epoch = numbers[2];
        place = (int) numbers[3];
        low = numbers[4];
        high = numbers[5];
        this.text = text;
        this.matchesInside = matchesInside;
        this.answer = isSettled ? answer : this;
        this.counts = counts;
    }

    private static long threadIdOffset() {
        try {
            return MEMORY.objectFieldOffset(Thread.class.getDeclaredField("tid"));
        } catch (NoSuchFieldException absent) {
            throw new IllegalStateException(absent);
        }
    }

    static long threadId() {
        return MEMORY.getLong(Thread.currentThread(), THREAD_ID);
    }

    /** Two hot methods may want the same place in the table. The first keeps it. */
    static void install(
            long[] numbers, String text, boolean matchesInside, boolean isSettled, Object answer, long[] counts) {
        int index = EarlyretHook0.shortcutIndex(numbers[0]);
        EarlyretHook0Shortcut present = EarlyretHook0.SHORTCUTS[index];
        if (present == null || !present.isCurrent()) {
            EarlyretHook0.SHORTCUTS[index] =
                    new EarlyretHook0Shortcut(numbers, text, matchesInside, isSettled, answer, counts);
        }
    }

    private boolean isCurrent() {
        return MEMORY.getLongVolatile(null, board) == epoch;
    }

    /** Counts the call and gives its answer, or gives this object if the agent must decide. */
    Object take(long calledSite, long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        long thread = threadId();
        int lane = ((int) thread & (LANES - 1)) * LONGS_PER_LINE;
        if (calledSite != site || !isCurrent()
                || MEMORY.getLong(null, board + (long) (lane + LONGS_PER_LINE) * Long.BYTES) != thread) {
            return this;
        }
        boolean isInside;
        if (text == null) {
            long argument = place == 0 ? a : place == 1 ? b : place == 2 ? c : d;
            isInside = low <= argument && argument <= high;
        } else {
            isInside = text.equals(place == 0 ? p : place == 1 ? q : place == 2 ? r : s);
        }
        if (isInside != matchesInside) {
            counts[lane]++;
            return null;
        }
        if (answer != this) {
            counts[lane + 1]++;
        }
        return answer;
    }
}
