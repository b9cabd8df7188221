package java.lang;

import jdk.internal.misc.CarrierThread;
import jdk.internal.misc.Threads;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.annotation.ForceInline;

/**
 * What belongs to one thread of the operating system. A virtual thread uses its carrier's, which is sound while it
 * does not block. Lanes are numbered densely, and the agent hands that of a thread that has ended to the next.
 *
 * <p>While a rule runs code that may block, a virtual thread borrows a lane that has no number. To pin it instead
 * would hang the program once every carrier waited for a lock that an unmounted thread has.
 */
public final class Earlyret0Lane {
    private static final int SLOTS = 4096;
    private static final Earlyret0Lane[] BY_THREAD_ID = new Earlyret0Lane[SLOTS];
    private static final long THREAD_ID = Earlyret0Natives.fieldOffset(Thread.class, "tid");
    private static final boolean HAS_VIRTUAL_THREADS = Earlyret0Natives.hasVirtualThreads();
    private static final int BORROWED_SLOTS = HAS_VIRTUAL_THREADS ? 256 : 0;
    /** By thread id, the first of a list that only grows. A lane there is free unless it is busy. */
    private static final Earlyret0Lane[] BORROWED = new Earlyret0Lane[BORROWED_SLOTS];
    private static final Earlyret0Lane UNUSED = new Earlyret0Lane(0, 0);
    private static final long BUSY;
    private static final long NEXT_BORROWED;

    static {
        BUSY = HAS_VIRTUAL_THREADS ? Earlyret0Natives.fieldOffset(Earlyret0Lane.class, "busy") : 0;
        NEXT_BORROWED = HAS_VIRTUAL_THREADS ? Earlyret0Natives.fieldOffset(Earlyret0Lane.class, "nextBorrowed") : 0;
        for (int slot = 0; slot < BORROWED_SLOTS; slot++) {
            BORROWED[slot] = new Earlyret0Lane(0, 0);
        }
    }

    /** Only a thread that has set it itself needs to see it. */
    private static boolean hasAnyBorrowed;

    // These fields are longs, which the JVM keeps in order, so that these keep other threads' data off the cache line.
    long before1, before2, before3, before4, before5, before6;
    /** Not 0 while a rule runs Java code, which must trigger no rule. In a borrowed lane, the borrower's id. */
    public long busy;
    /** The bits of the primitive that a rule has just given. */
    public long result;
    long number;
    /** The address of a byte of the agent's, which is not 0 while it is at work on this thread. */
    private long agentFlag;
    private long owner;
    private long lookups;
    long after1, after2, after3, after4, after5, after6;
    private volatile Earlyret0Lane nextBorrowed;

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
        boolean isBusy = (lane.busy | Earlyret0Hook.UNSAFE.getByte(null, lane.agentFlag)) != 0;
        return isBusy || HAS_VIRTUAL_THREADS && hasAnyBorrowed && isVirtual() && hasBorrowed() ? null : lane;
    }

    /** As {@link #current}, for a thread that had this lane and may have blocked since. */
    @ForceInline
    Earlyret0Lane orNewer() {
        return isVirtual() ? current() : this;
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

    /** Makes this lane busy, or for a virtual thread a borrowed one, and gives it. Clearing {@code busy} ends that. */
    @ForceInline
    Earlyret0Lane occupy() {
        if (isVirtual()) {
            return borrow(idOf(Thread.currentThread()));
        }
        busy = 1;
        return this;
    }

    /** Turns rules off on this thread, as {@link #occupy} does, whether or not they are on. */
    static Earlyret0Lane occupyCurrent() {
        Earlyret0Lane lane = current();
        return lane == null ? UNUSED : lane.occupy();
    }

    private static Earlyret0Lane borrow(long id) {
        if (!hasAnyBorrowed) {
            hasAnyBorrowed = true;
        }
        for (Earlyret0Lane lane = firstBorrowed(id); ; lane = lane.nextBorrowed) {
            if (lane.busy == 0 && Earlyret0Hook.UNSAFE.compareAndSetLong(lane, BUSY, 0, id)) {
                return lane;
            }
            if (lane.nextBorrowed == null) {
                Earlyret0Hook.UNSAFE.compareAndSetReference(lane, NEXT_BORROWED, null, new Earlyret0Lane(0, 0));
            }
        }
    }

    private static boolean hasBorrowed() {
        long id = idOf(Thread.currentThread());
        Earlyret0Lane lane = firstBorrowed(id);
        while (lane != null && lane.busy != id) {
            lane = lane.nextBorrowed;
        }
        return lane != null;
    }

    @ForceInline
    private static Earlyret0Lane firstBorrowed(long id) {
        return BORROWED[(int) id & (BORROWED_SLOTS - 1)];
    }

    /** A lane with this one's result. A borrowed one may go to another thread before the result is read. */
    @ForceInline
    Earlyret0Lane withResultKept() {
        return isVirtual() ? holding(result) : this;
    }

    /** An answer with these bits. */
    @ForceInline
    static Earlyret0Lane holding(long bits) {
        Earlyret0Lane answer = new Earlyret0Lane(0, 0);
        answer.result = bits;
        Earlyret0Hook.UNSAFE.storeFence();
        return answer;
    }
}
