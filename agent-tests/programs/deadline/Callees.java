package programs.deadline;

import static programs.deadline.Calls.note;

import java.math.BigInteger;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/** What the late calls call. Each has a method of its own, so that its first call finds no checkpoint there. */
final class Callees {
    static final BigInteger MODULUS = BigInteger.ONE.shiftLeft(4096).subtract(BigInteger.ONE);

    static int depth;
    private static volatile long turns;

    private Callees() {}

    static final class SlowToClose implements AutoCloseable {
        @Override
        public void close() {
            pause();
            note("closed");
        }
    }

    private static void pause() {
        try {
            Thread.sleep(100);
        } catch (InterruptedException interrupted) {
            note("cut short");
        }
    }

    static void lockElsewhereForAWhile() {
        Semaphore taken = new Semaphore(0);
        new Thread(() -> {
            Calls.LOCK.lock();
            taken.release();
            pause();
            Calls.LOCK.unlock();
        }).start();
        taken.acquireUninterruptibly();
    }

    static long churn(long rounds) {
        long state = 1;
        for (long round = 0; round < rounds; round++) {
            state = state * 6364136223846793005L + round;
        }
        return state;
    }

    static long descend(int levels) {
        return levels == 0 ? branch(90) : descend(levels - 1) + 1;
    }

    private static long branch(int levels) {
        return levels == 0 ? 1 : branch(levels - 1) + branch(levels - 1);
    }

    static long fibonacci(int index) {
        return index < 2 ? index : fibonacci(index - 1) + fibonacci(index - 2);
    }

    static int reset(int passed) {
        depth = 0;
        return passed;
    }

    static String spinsWithCleanUp() {
        try {
            while (true) {
                turns++;
            }
        } finally {
            note("inner finally");
        }
    }

    static String swallowsErrors() {
        while (true) {
            try {
                turns++;
            } catch (Throwable swallowed) {
                turns--;
            }
        }
    }

    static String swallowsErrorsOfSleep() {
        while (true) {
            try {
                Thread.sleep(Late.FOR_EVER);
            } catch (Throwable swallowed) {
                turns--;
            }
        }
    }

    static String swallowsInterruptsOfSleep() {
        while (true) {
            try {
                Thread.sleep(Late.FOR_EVER);
            } catch (InterruptedException swallowed) {
                turns++;
            }
        }
    }

    static String swallowsInterruptsOfTake() {
        BlockingQueue<String> empty = new LinkedBlockingQueue<>();
        while (true) {
            try {
                return empty.take();
            } catch (InterruptedException swallowed) {
                turns++;
            }
        }
    }

    static String wrapsInterrupt() {
        try {
            Thread.sleep(Late.FOR_EVER);
            return "real";
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        }
    }
}
