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

    private static void nap() {
        try {
            Thread.sleep(A_DAY);
        } catch (InterruptedException swallowed) {
            return;
        }
    }
}
