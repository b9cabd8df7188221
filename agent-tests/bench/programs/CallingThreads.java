package programs;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntUnaryOperator;

/** Threads that call a {@link Template} and count what they get. Any third value ends the program. */
final class CallingThreads {
    static final int FORCED = 7;
    private static final long PAUSE_NANOS = 200_000;

    final LongAdder forced = new LongAdder();
    final LongAdder real = new LongAdder();
    private final IntUnaryOperator method;
    private final List<Thread> threads = new ArrayList<>();
    private final CountDownLatch started = new CountDownLatch(1);
    private volatile boolean stopped;

    /** Tight threads never rest, so a change finds them in mid-call; intermittent ones wake up to it. */
    CallingThreads(IntUnaryOperator method, int tight, int intermittent) {
        this.method = method;
        for (int i = 0; i < tight + intermittent; i++) {
            boolean pauses = i >= tight;
            threads.add(Commands.start("caller-" + i, () -> callUntilStopped(pauses)));
        }
    }

    void start() {
        started.countDown();
    }

    void awaitMoreCalls(int calls) {
        long enough = forced.sum() + real.sum() + calls;
        while (forced.sum() + real.sum() < enough) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    void stop() throws InterruptedException {
        stopped = true;
        for (Thread thread : threads) {
            thread.join();
        }
    }

    void call() {
        int value = method.applyAsInt(1);
        if (value != FORCED && value != Template.REAL) {
            throw new AssertionError("a call returned " + value);
        }
        (value == FORCED ? forced : real).increment();
    }

    private void callUntilStopped(boolean pauses) {
        try {
            started.await();
        } catch (InterruptedException stray) {
            throw new AssertionError("an interrupt reached a caller", stray);
        }
        do {
            call();
            if (pauses) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        } while (!stopped);
    }
}
