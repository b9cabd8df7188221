package programs.values;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import programs.support.Probes;

public final class Chains {
    private Chains() {}

    static final class Deep {
        private Deep next;

        int depth() {
            return next == null ? 1 : 1 + next.depth();
        }
    }

    static final class Late {
        private Late() {}

        static int sum(int term) {
            return 0;
        }
    }

    public static void main(String[] probes) {
        Probes.run(Chains.class, probes);
    }

    static long sum(Integer term) { return 0; }
    static String text(String text) { return null; }
    static int choice(boolean first) { return 0; }
    static Deep deep() { return null; }

    static long callSum() { return sum(2); }
    static String callText() { return text(" a"); }
    static int callChoice() { return choice(false); }
    static int callDeep() { return deep().depth(); }

    static int linkOnASmallStack() throws InterruptedException, ExecutionException {
        FutureTask<Integer> task = new FutureTask<>(() -> Late.sum(2));
        new Thread(null, task, "small", 228 << 10).start();
        return task.get();
    }
}
