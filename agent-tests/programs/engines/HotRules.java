package programs.engines;

import static java.util.Arrays.asList;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.Phaser;
import java.util.function.IntPredicate;
import programs.support.Probes;
import programs.support.Threads;

/**
 * Calls methods until they are hot, and then changes what is around them. Part of the way through each run of calls it
 * prints "hot" and waits for a line, so that the test can see how the rest will be served.
 */
public final class HotRules {
    private static final String SELF = "programs.engines.HotRules.";
    private static final int HOT = 9000;
    private static final int BEFORE_PAUSE = 1500;
    private static final Scanner INPUT = new Scanner(System.in);

    private HotRules() {}

    public static void main(String[] probes) {
        Probes.run(HotRules.class, probes);
    }

    static boolean tested(double unused, String first, long second, String third) { return false; }
    static int number() { return 0; }
    static int built() { return 0; }

    static class Base {
        int size() { return 0; }
    }

    static final class Late extends Base {
        @Override int size() { return super.size(); }

        static Base create() { return new Late(); }
    }

    static Object comparisons() {
        List<Object> results = new ArrayList<>();
        for (String operator : asList("==", "!=", "<", "<=", ">", ">=")) {
            // Of every six calls, one is below, two are equal and three are above.
            long[] arguments = {Long.MIN_VALUE, -5, -5, -4, 0, Long.MAX_VALUE};
            results.add(under("tested = true when arg2 " + operator + " -5", i -> tested(1, "", arguments[i % 6], "")));
        }
        return results;
    }

    static Object texts() {
        String[] arguments = {new String("ann".toCharArray()), "amy", null};
        IntPredicate call = i -> tested(1, "ann", 0, arguments[i % 3]);
        return asList(under("tested = true when arg3 == \"ann\"", call),
                under("tested = true when arg3 != \"ann\"", call));
    }

    static Object laterClauses() {
        return under("tested = true when arg2 == 1 after 500 every 2", i -> tested(1, "", i % 2, ""));
    }

    static Object manyThreads() throws Exception {
        try (Stub stub = EarlyReturn.force(SELF + "number = 1")) {
            Phaser pause = pauseFor(70);
            int forced = Threads.sumOver(70, () -> count(i -> number() == 1, pause));
            return asList(forced, stub.calls(), stub.fired());
        }
    }

    static Object changedWhileHot() {
        List<Object> seen = new ArrayList<>();
        try (Stub first = EarlyReturn.force(SELF + "tested = true when arg2 == 1")) {
            count(i -> tested(1, "", 0, ""));
            try (Stub second = EarlyReturn.force(SELF + "tested = true")) {
                seen.add(tested(1, "", 0, ""));
                seen.add(second.fired());
            }
            count(i -> tested(1, "", 1, ""));
            seen.add(first.calls());
        }
        seen.add(tested(1, "", 1, ""));
        return seen;
    }

    static Object calledByTheAgent() {
        try (Stub hot = EarlyReturn.force(SELF + "number = 1");
                Stub builder = EarlyReturn.force(SELF + "built = " + SELF + "number()")) {
            count(i -> number() == 1);
            return asList(built(), builder.fired(), hot.calls());
        }
    }

    static Object overriddenWhileHot() {
        try (Stub stub = EarlyReturn.force(SELF + "Base.size = proceed")) {
            Base base = new Base();
            count(i -> base.size() == 0);
            Base late = Late.create();
            count(i -> late.size() == 0);
            return stub.calls();
        }
    }

    /** How many calls were forced, if the stub counted just those. */
    private static Object under(String rule, IntPredicate call) {
        try (Stub stub = EarlyReturn.force(SELF + rule)) {
            int forced = count(call);
            return stub.calls() == HOT && stub.fired() == forced ? forced : asList(forced, stub.calls(), stub.fired());
        }
    }

    private static int count(IntPredicate call) {
        return count(call, pauseFor(1));
    }

    private static int count(IntPredicate call, Phaser pause) {
        int count = 0;
        for (int i = 0; i < HOT; i++) {
            if (i == BEFORE_PAUSE) {
                pause.arriveAndAwaitAdvance();
            }
            count += call.test(i) ? 1 : 0;
        }
        return count;
    }

    private static Phaser pauseFor(int threads) {
        return new Phaser(threads) {
            @Override
            protected boolean onAdvance(int phase, int parties) {
                System.out.println("hot");
                INPUT.nextLine();
                return false;
            }
        };
    }
}
