package java.lang;

import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

/**
 * The record of a call that has a deadline. Records are used again and again, so the state also counts the uses.
 *
 * <p>Whoever interrupts the call or throws in it holds the record meanwhile, and the call cannot end while it is held.
 * So nothing that was meant for one call reaches its caller, or the next call.
 */
final class Earlyret0TimedCall extends Earlyret0Hook {
    static final long FREE = 0;
    static final long RUNNING = 1;
    static final long LATE = 2;
    static final long HELD = 3;
    static final long PHASE = 3;

    /** As the agent numbers its checkpoints: the upper half are at the entries of methods. */
    private static final int CHECKPOINTS = 128;
    private static final long STATE = Earlyret0Natives.fieldOffset(Earlyret0TimedCall.class, "state");

    // Padded as a lane is.
    long before1, before2, before3, before4, before5, before6;
    volatile long state;
    /** The thread's id. It is written last and cleared first, so the other fields are the call's while it is not 0. */
    long owner;
    /** The scan's own: the last use that it has seen, and when it first saw that. */
    long seenUse, seenAt;
    /** The agent's name for the call, once it is late. */
    volatile long lateId;
    private long announcedId;
    long after1, after2;
    final Earlyret0InnerCalls innerCalls = new Earlyret0InnerCalls();
    Thread thread;
    Earlyret0Timer timer;
    Earlyret0TimedCall nextInBucket;
    Earlyret0TimedCall nextOfAll;
    private Earlyret0Arguments arguments;
    /** It can no longer end as it would have, so it gets the rule's answer. */
    private volatile boolean isDisturbed;
    private volatile boolean wasInterrupted;
    private volatile int[] visits;

    Earlyret0TimedCall() {}

    @ForceInline
    boolean claim(Thread current, long id, Earlyret0Timer chosen, Earlyret0Arguments passed) {
        long now = state;
        if ((now & PHASE) != FREE || !UNSAFE.compareAndSetLong(this, STATE, now, now + PHASE + 1 + RUNNING)) {
            return false;
        }
        // To store a reference costs a barrier, and a thread mostly finds its own record again.
        if (thread != current || timer != chosen) {
            thread = current;
            timer = chosen;
        }
        arguments = passed;
        isLeaving = false;
        innerCalls.count = 0;
        UNSAFE.storeFence();
        owner = id;
        return true;
    }

    boolean moves(long from, long phase) {
        return UNSAFE.compareAndSetLong(this, STATE, from, from & ~PHASE | phase);
    }

    @ForceInline
    private boolean frees(long from) {
        long id = owner;
        Earlyret0Arguments passed = arguments;
        owner = 0;
        arguments = null;
        if (UNSAFE.compareAndSetLong(this, STATE, from, from & ~PHASE)) {
            return true;
        }
        arguments = passed;
        owner = id;
        return false;
    }

    @Hidden
    @Override
    void leave() {
        long now = state;
        if ((now & PHASE) != RUNNING || !frees(now)) {
            leaveLate();
        }
    }

    /** A late call that nothing has disturbed keeps its own result. */
    private void leaveLate() {
        if (isDisturbed || endLate(true)) {
            throw timer.error;
        }
    }

    @Override
    void skipCatch() {
        if (isDisturbed) {
            throw unwinding();
        }
    }

    @Hidden
    @Override
    Object instead() {
        long now = state;
        if ((now & PHASE) == RUNNING && frees(now)) {
            return null;
        }
        Earlyret0Timer ended = timer;
        Earlyret0Arguments passed = arguments;
        return endLate(false) ? ended.act(passed) : null;
    }

    /** Frees the record, unless it is to be kept, and says whether the call was disturbed. */
    private boolean endLate(boolean keepsDisturbed) {
        long now;
        do {
            now = state;
            awaitRelease((now & PHASE) == HELD);
        } while ((now & PHASE) == HELD || !moves(now, HELD));
        boolean wasDisturbed = isDisturbed;
        if (wasDisturbed && keepsDisturbed) {
            state = now;
            return true;
        }
        isLeaving = true;
        try {
            takeBackInterrupt();
            Earlyret0Natives.lookSoon(lateId);
        } catch (StackOverflowError full) {
            // The handler would take it for the end of a call whose record is still its own.
        } finally {
            // With no call on the way, since a full stack must not leave the record held.
            isDisturbed = wasInterrupted = false;
            arguments = null;
            owner = 0;
            state = now & ~PHASE;
        }
        return wasDisturbed;
    }

    /** The JVM also delivers here what has been thrown in the thread and has not yet arrived. */
    private void awaitRelease(boolean isHeld) {
        try {
            Earlyret0Natives.awaitRelease(isHeld);
        } catch (Error thrown) {
            if (thrown != timer.error) {
                throw thrown;
            }
        }
    }

    private void takeBackInterrupt() {
        if (wasInterrupted) {
            Earlyret0Lane occupied = Earlyret0Lane.occupyCurrent();
            try {
                Thread.interrupted();
            } finally {
                occupied.busy = 0;
            }
        }
    }

    /** The error, to be thrown with the flag as the program had it, so that its clean-up can wait and use channels. */
    private Error unwinding() {
        takeBackInterrupt();
        return timer.error;
    }

    /** Whether the call of that id is still to be ended. */
    private boolean isLate(long id) {
        if ((state & PHASE) < LATE || lateId != id || isLeaving) {
            return false;
        }
        Earlyret0Timer known = timer;
        // In this order, since whoever holds the record may be taking the rule's last firing.
        return known != null && known.mayFire() || (state & PHASE) == HELD || isDisturbed;
    }

    /** Makes sure that the agent knows of the call, and gives its id. Gives 0 if it is not to be ended. */
    long announceIfLate() {
        long id = lateId;
        Earlyret0Timer known = timer;
        Thread its = thread;
        UNSAFE.loadFence();
        if (known == null || !isLate(id)) {
            return 0;
        }
        if (announcedId != id) {
            Earlyret0Natives.late(this, id, known.rule.state.id, known.method, its, known.error);
            announcedId = id;
        }
        return id;
    }

    /** Asking the agent reads the stack, so a checkpoint does that ever more rarely, until it is told to start anew. */
    void forgetVisits() {
        visits = null;
    }

    @Override
    void reach(int checkpoint) {
        long id = (state & PHASE) < LATE || Earlyret0Lane.isSwitching() ? 0 : announceIfLate();
        if (id == 0) {
            return;
        }
        int[] counts = visits;
        if (counts == null) {
            visits = counts = new int[CHECKPOINTS];
        }
        int count = ++counts[checkpoint];
        if ((count & count - 1) == 0 && Earlyret0Natives.mayEndHere(id, checkpoint >= CHECKPOINTS / 2, count)) {
            Error error = errorToThrow(id);
            if (error != null) {
                visits = null;
                throw error;
            }
        }
    }

    /** For the call's own thread. Null if the call is to go on. */
    private Error errorToThrow(long id) {
        // A thread that has just been interrupted can be here before the sender lets go, every time.
        while ((state & PHASE) == HELD) {
            awaitRelease(true);
        }
        if (!hold(id)) {
            return null;
        }
        try {
            return disturb(false) ? unwinding() : null;
        } finally {
            state--;
        }
    }

    private boolean hold(long id) {
        long now = state;
        return (now & PHASE) == LATE && isLate(id) && moves(now, HELD);
    }

    /** For a late call whose frame has gone unseen, as by a debugger's forced return. */
    private void abandon(long id) {
        if (hold(id)) {
            discard();
        }
    }

    void loseFrame() {
        long now = state;
        if (innerCalls.count > 0) {
            innerCalls.count--;
        } else if ((now & PHASE) != HELD && moves(now, HELD)) {
            discard();
        }
    }

    private void discard() {
        isDisturbed = wasInterrupted = false;
        arguments = null;
        owner = 0;
        state &= ~PHASE;
    }

    private int innerCalls() {
        return innerCalls.count;
    }

    private void release() {
        state--;
    }

    /** For whoever holds the record. False if the rule has no firing left for the call. */
    private boolean disturb(boolean interrupts) {
        isDisturbed = isDisturbed || timer.takesFiring();
        wasInterrupted |= isDisturbed && interrupts;
        return isDisturbed;
    }
}
