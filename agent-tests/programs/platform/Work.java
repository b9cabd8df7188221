package programs.platform;

import earlyret.EarlyReturn;
import earlyret.Stub;

/** Runs the steps that its arguments name. */
public final class Work {
    private static volatile long turns;

    private Work() {}

    static String place() {
        return "real";
    }

    static String spin() {
        try {
            while (turns >= 0) {
                turns++;
            }
            return "overflowed";
        } finally {
            System.out.println("finally");
        }
    }

    static String sleep() throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
        return "woke";
    }

    static String stubbed() {
        try (Stub stub = EarlyReturn.force("programs.platform.Work.place = \"stubbed\"")) {
            return place() + " " + stub.fired();
        }
    }

    public static void main(String[] steps) throws ReflectiveOperationException {
        for (String step : steps) {
            System.out.println(Work.class.getDeclaredMethod(step).invoke(null));
        }
    }
}
