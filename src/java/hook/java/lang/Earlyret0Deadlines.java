package java.lang;

import static java.lang.Earlyret0TimedCall.FREE;
import static java.lang.Earlyret0TimedCall.HELD;
import static java.lang.Earlyret0TimedCall.LATE;
import static java.lang.Earlyret0TimedCall.PHASE;
import static java.lang.Earlyret0TimedCall.RUNNING;

import jdk.internal.vm.annotation.ForceInline;

/**
 * The records of all the calls that have a deadline, and the scan that finds the late ones.
 *
 * <p>A call reads no clock, which would cost more than all the rest. Its time counts from the scan that first sees it.
 * Scans repeat only while new calls begin, and the first call after a pause asks for one.
 */
final class Earlyret0Deadlines extends Earlyret0Hook {
    private static final int BUCKETS = 1024;
    private static final long MILLISECOND = 1_000_000;
    private static final long LONGEST_TICK = 5 * MILLISECOND;
    /** How long after the last call scans go on. */
    private static final long LINGER = 200 * MILLISECOND;
    private static final long NEVER = Long.MAX_VALUE;

    private static final Earlyret0Deadlines CHECKPOINTS = new Earlyret0Deadlines();
    /** By thread id, the first of a list that only grows. */
    private static final Earlyret0TimedCall[] BY_THREAD_ID = new Earlyret0TimedCall[BUCKETS];
    private static volatile Earlyret0TimedCall all;
    private static volatile boolean isTicking;
    // The scan's own.
    private static long tick = LONGEST_TICK;
    private static long lastBegin;
    private static long lastLateId;

    private Earlyret0Deadlines() {}

    /** Gives what the frame is to keep. */
    @ForceInline
    static Earlyret0Hook begin(Earlyret0Timer timer, Earlyret0Arguments arguments) {
        Thread thread = Thread.currentThread();
        long id = Earlyret0Lane.idOf(thread);
        for (Earlyret0TimedCall call = firstOf(id); call != null; call = call.nextInBucket) {
            if (call.owner == id && call.timer == timer && !call.isLeaving) {
                call.innerCalls.count++;
                return call.innerCalls;
            }
        }
        Earlyret0TimedCall call = firstOf(id);
        while (call == null || !call.claim(thread, id, timer, arguments)) {
            call = call == null ? add(id) : call.nextInBucket;
        }
        if (!isTicking) {
            try {
                Earlyret0Natives.scanSoon();
            } catch (StackOverflowError full) {
                // The frame must get its record. The next call's scan finds this one too.
            }
        }
        return call;
    }

    @ForceInline
    private static Earlyret0TimedCall firstOf(long id) {
        return BY_THREAD_ID[(int) id & (BUCKETS - 1)];
    }

    private static synchronized Earlyret0TimedCall add(long id) {
        Earlyret0TimedCall call = new Earlyret0TimedCall();
        call.nextInBucket = firstOf(id);
        call.nextOfAll = all;
        all = call;
        // Other threads walk the bucket without the lock, and must not find the record before its link.
        UNSAFE.storeFence();
        return BY_THREAD_ID[(int) id & (BUCKETS - 1)] = call;
    }

    @Override
    void reach(int checkpoint) {
        long id = Earlyret0Lane.idOf(Thread.currentThread());
        try {
            for (Earlyret0TimedCall call = firstOf(id); call != null; call = call.nextInBucket) {
                if (call.owner == id && id != 0) {
                    call.reach(checkpoint);
                }
            }
        } catch (VirtualMachineError noRoom) {
            // This place may be no safe one to throw at. The next checkpoint tries again.
        }
    }

    @Override
    boolean unwindsWith(Object thrown) {
        long id = Earlyret0Lane.idOf(Thread.currentThread());
        Earlyret0TimedCall call = firstOf(id);
        while (call != null && !(call.owner == id && call.timer.error == thrown)) {
            call = call.nextInBucket;
        }
        return call != null;
    }

    /** Tells the agent of the calls that have become late. Gives the nanoseconds until the next scan is due. */
    private static long scan() {
        long wait = NEVER;
        boolean isAnyLate = false;
        boolean wasTicking = isTicking;
        for (Earlyret0TimedCall call = all; call != null; call = call.nextOfAll) {
            wait = Math.min(wait, scan(call));
        }
        // Only now, since it takes time. On busy cores, the calls that end by themselves meanwhile make room for it.
        for (Earlyret0TimedCall call = lateCalls == null ? null : all; call != null; call = call.nextOfAll) {
            isAnyLate |= call.announceIfLate() != 0;
        }
        lateCalls = isAnyLate ? CHECKPOINTS : null;
        isTicking = System.nanoTime() - lastBegin < LINGER;
        if (isTicking) {
            return Math.min(wait, tick);
        }
        tick = LONGEST_TICK;
        // A call may have begun behind this scan, and found scans still going on.
        return wasTicking ? 0 : wait;
    }

    private static long scan(Earlyret0TimedCall call) {
        long state = call.state;
        long owner = call.owner;
        UNSAFE.loadFence();
        Earlyret0Timer timer = call.timer;
        if (call.seenUse != (state & ~PHASE)) {
            call.seenUse = state & ~PHASE;
            lastBegin = call.seenAt = System.nanoTime();
            tick = timer == null ? tick : Math.min(tick, Math.max(timer.nanos / 4, MILLISECOND));
        }
        if (timer == null) {
            return NEVER;
        }
        long age = System.nanoTime() - call.seenAt;
        if ((state & PHASE) == FREE && age >= LINGER && call.moves(state, HELD)) {
            // Either would keep a class loader alive.
            call.thread = null;
            call.timer = null;
            call.state = state;
        }
        if ((state & PHASE) != RUNNING || owner == 0 || call.isLeaving) {
            return NEVER;
        }
        // A call that is spared counts as late too, so that its end brings the scan that lets go of its objects.
        if (age < timer.nanos && timer.mayFire()) {
            return timer.nanos - age;
        }
        call.lateId = ++lastLateId;
        call.forgetVisits();
        lateCalls = CHECKPOINTS;
        call.moves(state, LATE);
        return NEVER;
    }

    /** The thread's top frame, which is of that method, is about to be taken away unseen by its wrapper. */
    private static void forcedToReturn(Thread thread, long method) {
        long id = Earlyret0Lane.idOf(thread);
        for (Earlyret0TimedCall call = firstOf(id); call != null; call = call.nextInBucket) {
            if (call.owner == id && call.timer.method == method && !call.isLeaving) {
                call.loseFrame();
            }
        }
    }

    /** From JDK 14, where the flag is a field. */
    private static void clearInterrupt(Thread thread) {
        UNSAFE.putByteVolatile(thread, Earlyret0Natives.fieldOffset(Thread.class, "interrupted"), (byte) 0);
    }
}
