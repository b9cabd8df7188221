package java.lang;

import jdk.internal.misc.CarrierThread;
import jdk.internal.misc.Threads;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.annotation.ForceInline;

/**
 * What belongs to one thread of the operating system. A virtual thread uses its carrier's, which is sound while it
 * does not block. Lanes are numbered densely, and the agent hands that of a thread that has ended to the next.
 */
public final class Earlyret0Lane {
    private static final int SLOTS = 4096;
    private static final Earlyret0Lane[] BY_THREAD_ID = new Earlyret0Lane[SLOTS];
    private static final long THREAD_ID = Earlyret0Natives.fieldOffset(Thread.class, "tid");
    private static final boolean HAS_VIRTUAL_THREADS = Earlyret0Natives.hasVirtualThreads();

    // All fields are longs, which the JVM keeps in order, so that these keep other threads' data off the cache line.
    long before1, before2, before3, before4, before5, before6;
    /** Not 0 while a rule runs Java code of the JDK's or the program's, which must trigger no rule. */
    public long busy;
    /** The bits of the primitive that a rule has just given. */
    public long result;
    long number;
    /** The address of a byte of the agent's, which is not 0 while it is at work on this thread. */
    private long agentFlag;
    private long owner;
    private long lookups;
    long after1, after2, after3, after4, after5, after6;

    private Earlyret0Lane(long number, long agentFlag) {
        this.number = number;
        this.agentFlag = agentFlag;
    }

    /** Null if rules are off on this thread. */
    @ForceInline
    static Earlyret0Lane current() {
        long id = idOf(Threads.currentCarrierThread());
        Earlyret0Lane lane = BY_THREAD_ID[(int) id & (SLOTS - 1)];
        if (lane == null || lane.owner != id) {
            lane = find(id);
            if (lane == null) {
                return null;
            }
        }
        return (lane.busy | Earlyret0Hook.UNSAFE.getByte(null, lane.agentFlag)) == 0 ? lane : null;
    }

    private static Earlyret0Lane find(long id) {
        // A thread that is still attaching has no id.
        Earlyret0Lane lane = id == 0 ? null : Earlyret0Natives.lane();
        // Threads whose ids share a slot take it in long turns, and the others come here meanwhile.
        if (lane != null && (lane.owner != id || ++lane.lookups % 1024 == 0)) {
            lane.owner = id;
            BY_THREAD_ID[(int) id & (SLOTS - 1)] = lane;
        }
        return lane;
    }

    /** Not {@code getId}, which a subclass may override and a rule may take. */
    @ForceInline
    static long idOf(Thread thread) {
        return Earlyret0Hook.UNSAFE.getLong(thread, THREAD_ID);
    }

    @ForceInline
    static boolean isVirtual() {
        return HAS_VIRTUAL_THREADS && Thread.currentThread() != Threads.currentCarrierThread();
    }

    /** Whether a carrier may be changing threads. JVMTI would wait for that for ever, and a sleep restart it. */
    @ForceInline
    static boolean isSwitching() {
        return HAS_VIRTUAL_THREADS
                && (Thread.currentThread() instanceof CarrierThread || isVirtual() && !isInContinuation());
    }

    /** A carrier has a virtual thread's identity for a while before and after it runs its code. No pin holds then. */
    private static boolean isInContinuation() {
        Continuation.pin();
        try {
            return Continuation.isPinned(null);
        } finally {
            Continuation.unpin();
        }
    }

    /** Keeps a virtual thread on this lane while it runs code that may block. */
    @ForceInline
    static void pin() {
        if (isVirtual()) {
            Continuation.pin();
        }
    }

    @ForceInline
    static void unpin() {
        if (isVirtual()) {
            Continuation.unpin();
        }
    }
}
