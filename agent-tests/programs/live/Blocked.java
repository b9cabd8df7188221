package programs.live;

import static java.lang.Thread.State.TIMED_WAITING;
import static java.lang.Thread.State.WAITING;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Calls that wait for something that never comes, but answer an interrupt. */
final class Blocked extends Trap {
    private static final long A_DAY = TimeUnit.DAYS.toMillis(1);

    private final BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);

    @Sticks(in = "Blocked.sleep", state = TIMED_WAITING)
    String sleep() throws InterruptedException {
        Thread.sleep(A_DAY);
        return "real";
    }

    @Sticks(in = "Blocked.nap", state = TIMED_WAITING)
    String sleepAgainWhenInterrupted() {
        while (!released) {
            nap();
        }
        return "real";
    }

    @Sticks(in = "Object.wait", state = WAITING)
    String await() throws InterruptedException {
        synchronized (monitor) {
            monitor.wait();
        }
        return "real";
    }

    @Sticks(in = "Blocked.park", state = WAITING)
    String park() {
        while (!released) {
            LockSupport.park();
        }
        return "real";
    }

    @Sticks(in = "ArrayBlockingQueue.take", state = WAITING)
    String take() throws InterruptedException {
        return "took " + queue.take();
    }

    /** The wait ends quietly, and what follows it must not run. */
    @Sticks(in = "Blocked.nap", state = TIMED_WAITING)
    String napThenAct() {
        nap();
        notes.add("ran on");
        return "real";
    }

    @Sticks(in = "Blocked.catchOwnInterrupt", state = TIMED_WAITING)
    String catchOwnInterrupt() {
        try {
            Thread.sleep(A_DAY);
        } catch (InterruptedException | IllegalStateException caught) {
            notes.add("caught");
        }
        return "real";
    }

    @Sticks(in = "Blocked.napPolitely", state = TIMED_WAITING)
    String setFlagAgain() {
        napPolitely();
        return "real";
    }

    /** Catches the interrupt, and waits again in the catch block. */
    @Sticks(in = "Blocked.retry", state = TIMED_WAITING)
    String backOff() {
        retry();
        return "real";
    }

    /** For a rule with a {@code delay} on {@link #quick}. */
    @Sticks(in = "Blocked.quick", state = TIMED_WAITING)
    String delayed() {
        return "real " + quick();
    }

    /** A waiter left behind in the queue's condition would swallow the signal meant for the next taker. */
    @Override
    List<String> traces() throws Exception {
        Worker next = new Worker("next-taker");
        next.enter(this, "take");
        queue.put("it");
        if (!next.outcome().equals("returned took it")) {
            notes.add("the next taker hangs");
        }
        next.thread.interrupt();
        return super.traces();
    }

    private void retry() {
        while (!released) {
            try {
                Thread.sleep(A_DAY);
            } catch (Throwable thrown) {
                String.valueOf(thrown);
                nap();
            }
        }
    }

    private static String quick() {
        return "quick";
    }

    private static void napPolitely() {
        try {
            Thread.sleep(A_DAY);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        }
    }

    private static void nap() {
        try {
            Thread.sleep(A_DAY);
        } catch (InterruptedException swallowed) {
            return;
        }
    }
}
