package programs.places;

import earlyret.EarlyReturn;
import java.util.concurrent.CountDownLatch;

/** Frees a thread whose frames have rules at their exits and calls. */
public final class Stuck {
    private static final CountDownLatch SPINNING = new CountDownLatch(1);
    private static volatile boolean isStuck = true;

    private Stuck() {}

    static String outer() {
        return "outer " + inner();
    }

    static String inner() {
        SPINNING.countDown();
        long turns = 0;
        while (isStuck) {
            turns++;
        }
        return "after " + turns;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Thread worker = new Thread(() -> System.out.println(outer()));
        worker.start();
        SPINNING.await();
        EarlyReturn.unstick(worker, "programs.places.Stuck.outer = \"freed\"");
        worker.join();
    }
}
