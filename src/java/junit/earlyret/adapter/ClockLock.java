package earlyret.adapter;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A test's hold on the JVM's one clock: a test that moves it runs alone. Unlike a {@code ReadWriteLock}, any thread can
 * release it, and a test that waits for it holds up no other, since tests that run side by side may need each other.
 */
public final class ClockLock implements AutoCloseable {
    private static final Lock LOCK = new ReentrantLock();
    private static final Condition RELEASED = LOCK.newCondition();
    private static final List<ClockLock> HELD = new ArrayList<>();

    private final Thread thread = Thread.currentThread();
    private final boolean movesTheClock;

    private ClockLock(boolean movesTheClock) {
        this.movesTheClock = movesTheClock;
    }

    /** Waits until no test on another thread would see this one's clock, or the other way round. */
    public static ClockLock acquire(boolean movesTheClock) {
        ClockLock wanted = new ClockLock(movesTheClock);
        LOCK.lock();
        try {
            while (HELD.stream().anyMatch(wanted::conflictsWith)) {
                RELEASED.awaitUninterruptibly();
            }
            HELD.add(wanted);
            return wanted;
        } finally {
            LOCK.unlock();
        }
    }

    private boolean conflictsWith(ClockLock other) {
        return thread != other.thread && (movesTheClock || other.movesTheClock);
    }

    /** Releases it. Closing again does nothing. */
    @Override
    public void close() {
        LOCK.lock();
        try {
            HELD.remove(this);
            RELEASED.signalAll();
        } finally {
            LOCK.unlock();
        }
    }
}
