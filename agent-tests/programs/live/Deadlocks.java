package programs.live;

import java.util.concurrent.Callable;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The threads that the first two arguments name are in a deadlock in which the second can be interrupted. The third
 * and "right" are in one of a monitor and a lock, and three threads called "late" queue behind that.
 */
public final class Deadlocks {
    private static final Phaser ALL_HOLD = new Phaser(5);
    private static final Object MONITOR = new Object();
    private static final Lock LOCK = new ReentrantLock();

    private Deadlocks() {}

    public static void main(String[] arguments) throws Exception {
        Lock first = new ReentrantLock();
        Lock second = new ReentrantLock();
        Thread[] threads = {
            start(arguments[2], () -> inMonitor(() -> awaitOthers() && holding(LOCK, () -> true))),
            start("right", () -> holding(LOCK, () -> awaitOthers() && inMonitor(() -> true))),
            start(arguments[0], () -> holding(first, () -> awaitOthers() && holding(second, () -> true))),
            start(arguments[1], () -> holding(second, () -> awaitOthers() && takePolitely(first))),
        };
        awaitOthers();
        for (int i = 0; i < 3; i++) {
            awaitLockWait(start("late", () -> inMonitor(() -> true)));
        }
        for (Thread thread : threads) {
            awaitLockWait(thread);
        }
        Conversation.hold(words -> {
            threads[2].join();
            threads[3].join();
            return "both ended";
        });
    }

    private static Thread start(String name, Callable<Boolean> work) {
        return Worker.started(name, () -> {
            try {
                work.call();
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        });
    }

    private static void awaitLockWait(Thread thread) throws InterruptedException {
        while (thread.getState() != Thread.State.BLOCKED
                && !String.valueOf(LockSupport.getBlocker(thread)).contains("ReentrantLock")) {
            Thread.sleep(1);
        }
    }

    private static boolean awaitOthers() {
        return ALL_HOLD.arriveAndAwaitAdvance() > 0;
    }

    private static boolean inMonitor(Callable<Boolean> work) throws Exception {
        synchronized (MONITOR) {
            return work.call();
        }
    }

    private static boolean holding(Lock lock, Callable<Boolean> work) throws Exception {
        lock.lock();
        try {
            return work.call();
        } finally {
            lock.unlock();
        }
    }

    private static boolean takePolitely(Lock lock) throws InterruptedException {
        lock.lockInterruptibly();
        lock.unlock();
        return true;
    }
}
