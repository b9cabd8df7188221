package programs.openj9;

import earlyret.EarlyReturn;
import earlyret.FakeClock;
import earlyret.ForceEarlyReturn;
import earlyret.Stub;
import java.time.Instant;
import programs.support.Probes;

@SuppressWarnings("try")
public final class Work {
    private Work() {}

    public static void main(String[] probes) {
        Probes.run(Work.class, probes);
    }

    interface Task {
        int run();
    }

    // A class's methods are all served in one way, so each rule has its own.
    static final class Returns {
        static int get() { return 0; }
    }

    static final class Throws {
        static int get() { return 0; }
    }

    static final class Answers {
        static int get() { return 0; }
    }

    static int slow() { return 0; }

    static Object returned() { return Returns.get(); }

    static Object thrown() { return Throws.get(); }

    static Object answered() {
        try (Stub stub = EarlyReturn.onMethod(Answers::get).answers(call -> 3)) {
            return Answers.get();
        }
    }

    static Object inLambda() {
        Task task = () -> 4;
        return task.run();
    }

    static Object unmarked() { return Math.floorMod(0, 1); }

    static Object unstuck() {
        try {
            EarlyReturn.unstick(new Thread(), "programs.openj9.Work.slow = 1");
            return null;
        } catch (RuntimeException refused) {
            return refused.getMessage();
        }
    }

    static Object forced() {
        try {
            ForceEarlyReturn.returnVoid(new Thread());
            return null;
        } catch (RuntimeException refused) {
            return refused.getMessage();
        }
    }

    static Object hasRealClock() {
        try (FakeClock clock = FakeClock.at(Instant.EPOCH)) {
            return System.currentTimeMillis() > 1_000_000;
        }
    }
}
