package programs.harm;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.util.concurrent.FutureTask;
import programs.support.Threads;

/** Opens and closes stubs while four threads call their method. Prints how often they fired, then what callers saw. */
public final class RacingStubs {
    private static volatile boolean done;

    private RacingStubs() {}

    static final class Subject {
        static int value(int n) { return 0; }
    }

    public static void main(String[] unused) throws Exception {
        FutureTask<Integer> seen = new FutureTask<>(() -> Threads.sumOver(4, RacingStubs::callUntilDone));
        Threads.start("callers", seen);
        long fired = 0;
        for (int round = 0; round < 150; round++) {
            // Some stubs close cold, some as they turn hot, and some have a prologue from the start.
            fired += openUntilFired(round % 3 == 2 ? " when arg0 == 1" : "", round % 3 == 1 ? 1000 : 1);
        }
        for (int round = 0; round < 300; round++) {
            // These close just as callers first meet them.
            fired += openUntilFired(" when arg0 == 1", 0);
        }
        done = true;
        System.out.println(fired);
        System.out.println(seen.get());
    }

    private static long openUntilFired(String clauses, int times) {
        Stub stub = EarlyReturn.force(Subject.class.getName() + ".value = 1" + clauses);
        Threads.await(() -> stub.fired() >= times);
        stub.close();
        return stub.fired();
    }

    private static int callUntilDone() {
        int forced = 0;
        while (!done) {
            for (int i = 0; i < 100; i++) {
                forced += Subject.value(1);
            }
            // Leaves a small machine time for the thread that changes the stubs.
            Thread.yield();
        }
        return forced;
    }
}
