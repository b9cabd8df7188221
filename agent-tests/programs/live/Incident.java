package programs.live;

import static java.lang.Thread.State.TIMED_WAITING;
import static java.lang.Thread.State.WAITING;

import java.util.concurrent.Callable;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** Calls for which it matters which thread, which object or which invocation is meant. */
final class Incident extends Trap {
    static final Phaser VALUE_GATE = new Phaser(2);

    private static final int DEEP = 300;
    private static final int HOT = 20_000;
    private static volatile Incident repeating;

    private final Semaphore inSecondCall = new Semaphore(0);
    private final Semaphore firstCallEnds = new Semaphore(0);
    private volatile Thread thread;

    static class Base {
        String serve(Callable<String> work) throws Exception {
            return work.call();
        }
    }

    static final class Heir extends Base {}

    static final class Other extends Base {}

    @Sticks(in = "Incident.parkUntilReleased", state = WAITING)
    String heirParks() throws Exception {
        return new Heir().serve(this::parkUntilReleased);
    }

    @Sticks
    String heirSpinsInsideOther() throws Exception {
        return new Other().serve(() -> "other got " + new Heir().serve(() -> "real" + spinUntilReleased()));
    }

    @Sticks(in = "Incident.parkUntilReleased", state = WAITING)
    String otherParks() throws Exception {
        return new Other().serve(this::parkUntilReleased);
    }

    @Sticks(in = "Semaphore.acquireUninterruptibly", state = WAITING)
    String otherIgnoresInterrupts() throws Exception {
        return new Other().serve(() -> {
            firstCallEnds.acquireUninterruptibly();
            return "real";
        });
    }

    /** The first call ends when {@link #lateValue} is asked for. */
    @Sticks(in = "Semaphore.acquireUninterruptibly", state = WAITING)
    String twice() {
        repeating = this;
        return attempt(0, true) + " " + attempt(0, false);
    }

    @Sticks(in = "Semaphore.acquireUninterruptibly", state = WAITING)
    String twiceAndDeep() {
        repeating = this;
        return attempt(DEEP, true) + " " + attempt(DEEP, false);
    }

    static String lateValue() {
        repeating.firstCallEnds.release();
        repeating.inSecondCall.acquireUninterruptibly();
        return "freed";
    }

    @Sticks(in = "Incident.parkUntilReleased", state = WAITING)
    String parksInAttempt() {
        return attempt(0, false);
    }

    static String slowValue() throws InterruptedException {
        Thread.sleep(50);
        return "freed";
    }

    /** Lets a test act after the call has been found, and before it can be ended. */
    static String gatedValue() {
        VALUE_GATE.arriveAndAwaitAdvance();
        VALUE_GATE.arriveAndAwaitAdvance();
        return "freed";
    }

    /** Nothing can be thrown in its loop. Once released, it gives the compiler a reason to take {@link #turnsHot}. */
    @Sticks
    String outlastsTheTimeOut() {
        try {
            notes.size();
        } finally {
            spinUntilReleased();
        }
        for (int i = 0; i < HOT; i++) {
            turnsHot();
        }
        return "real";
    }

    /** Its frame is compiled, and a virtual thread unmounts before it is back there. */
    @Sticks
    String compiledCaller() {
        for (int i = 0; i < HOT; i++) {
            callsAndActs(false);
        }
        return callsAndActs(true);
    }

    /** It cannot get its monitor back until it is released, and then drops the interrupt. */
    @Sticks(in = "Object.wait", state = TIMED_WAITING)
    String dropsALateInterrupt() {
        waitQuietly();
        throw new IllegalStateException("its own");
    }

    @Sticks(in = "Incident.enterOrphanedLock", state = WAITING)
    String behindAnEndedThread() throws InterruptedException {
        Worker.started("careless", lock::lock).join();
        return enterOrphanedLock();
    }

    @Override
    void release() throws Exception {
        super.release();
        firstCallEnds.release();
        LockSupport.unpark(thread);
    }

    private String parkUntilReleased() {
        thread = Thread.currentThread();
        while (!released) {
            LockSupport.park();
        }
        return "real";
    }

    private String attempt(int depth, boolean isFirst) {
        return descend(depth, isFirst);
    }

    private String descend(int depth, boolean isFirst) {
        if (depth > 0) {
            return descend(depth - 1, isFirst);
        } else if (isFirst) {
            firstCallEnds.acquireUninterruptibly();
            return "first";
        }
        inSecondCall.release();
        return parkUntilReleased();
    }

    private int turnsHot() {
        return notes.size();
    }

    private String callsAndActs(boolean sticks) {
        yieldAfterAnyFailure(sticks);
        return note(sticks);
    }

    private String note(boolean isWanted) {
        return isWanted && notes.add("ran on") ? "real" : "";
    }

    private void yieldAfterAnyFailure(boolean sticks) {
        try {
            notes.contains(sticks ? "turns " + spinUntilReleased() : "");
        } catch (Throwable thrown) {
            String.valueOf(thrown);
            Thread.yield();
        }
    }

    private void waitQuietly() {
        synchronized (monitor) {
            Worker.started("holder", () -> {
                synchronized (monitor) {
                    firstCallEnds.acquireUninterruptibly();
                }
            });
            try {
                monitor.wait(Long.MAX_VALUE);
            } catch (InterruptedException dropped) {
                notes.add("dropped");
            }
        }
    }

    private String enterOrphanedLock() {
        lock.lock();
        return "real";
    }
}
