package programs.clauses;

import static java.util.Arrays.asList;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import programs.support.Probes;
import programs.support.Threads;

/** Calls methods many times. Each real body returns 0, so a result shows which calls fired. */
public final class Counting {
    private static final int THREADS = 8;
    private static final int CALLS_A_THREAD = 2500;

    private Counting() {}

    public static void main(String[] probes) {
        Probes.run(Counting.class, probes);
    }

    /** The methods under test. A parameter, where there is one, is the number of the call, from 1. */
    static final class Targets {
        private Targets() {}

        static int after(int call) { return 0; }
        static int every(int call) { return 0; }
        static int times(int call) { return 0; }
        static int combined(int call) { return 0; }
        static int matching(int call) { return 0; }
        static int sequence(int call) { return 0; }
        static int shadowed(int call) { return 0; }
        static int never(int call) { return 0; }
        static int always(int call) { return 0; }
        static int coin(int call) { return 0; }
        static int contendedAlways() { return 0; }
        static int contendedTimes() { return 0; }
        static int contendedEvery() { return 0; }
        static int contendedSequence() { return 0; }

        static int opensWithDo(int turns) {
            do {
                turns--;
            } while (turns > 0);
            return 0;
        }

        static int opensWithWhile(int turns) {
            while (turns > 0) {
                turns--;
            }
            return 0;
        }

        static int countsDown(int turns) {
            do {
                turns--;
            } while (turns > 0);
            return 0;
        }

        static int recursesInLoop(int depth) {
            do {
                depth = depth > 0 ? recursesInLoop(depth - 1) : 0;
            } while (depth > 0);
            return 0;
        }
    }

    static Object after() { return results(4, Targets::after); }
    static Object every() { return results(7, Targets::every); }
    static Object times() { return results(4, Targets::times); }
    static Object combined() { return results(12, Targets::combined); }
    static Object matching() { return results(7, Targets::matching); }
    static Object sequence() { return results(4, Targets::sequence); }
    static Object shadowed() { return results(3, Targets::shadowed); }
    static Object never() { return results(3, Targets::never); }
    static Object always() { return results(3, Targets::always); }
    static Object coin() { return results(1000, Targets::coin); }
    static Object contendedAlways() throws Exception { return contend(Targets::contendedAlways); }
    static Object contendedTimes() throws Exception { return contend(Targets::contendedTimes); }
    static Object contendedEvery() throws Exception { return contend(Targets::contendedEvery); }
    static Object contendedSequence() throws Exception { return contend(Targets::contendedSequence); }
    static Object opensWithDo() { return results(3, call -> Targets.opensWithDo(5)); }
    static Object opensWithWhile() { return results(3, call -> Targets.opensWithWhile(5)); }
    static Object countsDown() { return asList(Targets.countsDown(5), Targets.countsDown(2)); }
    static Object recursesInLoop() { return Targets.recursesInLoop(3); }

    private static List<Integer> results(int calls, IntUnaryOperator target) {
        List<Integer> results = new ArrayList<>();
        for (int call = 1; call <= calls; call++) {
            results.add(target.applyAsInt(call));
        }
        return results;
    }

    private static int contend(IntSupplier target) throws Exception {
        return Threads.sumOver(THREADS, () -> {
            int sum = 0;
            for (int i = 0; i < CALLS_A_THREAD; i++) {
                sum += target.getAsInt();
            }
            return sum;
        });
    }
}
