package java.lang;

import jdk.internal.vm.annotation.ForceInline;

/** What all the methods of one rule share. The agent's {@code RuleState} has the rest. */
final class Earlyret0State {
    static final long OPEN = 1;
    /** So near its deadline that each call must look at the clock. */
    static final long EXPIRING = 2;
    static final long ENDED = 3;
    static final long REMOVED = 4;

    private static final long STATUS = Earlyret0Natives.fieldOffset(Earlyret0State.class, "status");
    private static final long MATCHED = Earlyret0Natives.fieldOffset(Earlyret0State.class, "matched");
    private static final long TAKEN = Earlyret0Natives.fieldOffset(Earlyret0State.class, "taken");
    private static final long GIVEN = Earlyret0Natives.fieldOffset(Earlyret0State.class, "given");
    private static final long RANDOM = Earlyret0Natives.fieldOffset(Earlyret0State.class, "random");
    private static final int[] LOST_MARK = {0};

    final long id;
    final long onlyThread;
    final long test;
    /** 0 until the rule opens, and it only ever rises. */
    volatile long status;
    /** Whether any call may have been judged already: in an override, in a proxy, or before a mock had it. */
    volatile boolean hasHandOffs;
    volatile boolean hasSuperCallers;
    /** Not 0 on a thread that has entered a proxy, until a call finds that it has left. */
    private final ThreadLocal<int[]> proxyMarks = new ThreadLocal<>();
    /** Only a thread that has set it itself needs to see it. */
    private boolean hasAnyProxyMark;
    private volatile long matched;
    private volatile long taken;
    private volatile long given;
    private volatile long random;

    private Earlyret0State(long id, long seed, Thread onlyThread, long test) {
        this.id = id;
        this.test = test;
        this.random = seed;
        this.onlyThread = onlyThread == null ? 0 : Earlyret0Lane.idOf(onlyThread);
    }

    private void advance(long to, boolean hasSuperCallers) {
        if (hasSuperCallers) {
            this.hasSuperCallers = true;
            hasHandOffs = true;
        }
        for (long from = status; from < to; from = status) {
            Earlyret0Hook.UNSAFE.compareAndSetLong(this, STATUS, from, to);
        }
    }

    @ForceInline
    boolean isOpen() {
        long now = status;
        return now == OPEN || now == EXPIRING && !Earlyret0Natives.hasExpired(id);
    }

    @ForceInline
    boolean hasProxyMark() {
        return hasAnyProxyMark && proxyMark()[0] != 0;
    }

    /** This thread's, as the one element. */
    int[] proxyMark() {
        Earlyret0Lane lane = Earlyret0Lane.current();
        if (lane == null) {
            return LOST_MARK;
        }
        lane.busy = 1;
        try {
            int[] mark = proxyMarks.get();
            if (mark == null) {
                proxyMarks.set(mark = new int[1]);
                hasAnyProxyMark = true;
            }
            return mark;
        } catch (OutOfMemoryError full) {
            // The call may count twice, which is better than failing it.
            return LOST_MARK;
        } finally {
            lane.busy = 0;
        }
    }

    @ForceInline
    boolean takesTurn(long after, long every) {
        long beyond = Earlyret0Hook.UNSAFE.getAndAddLong(this, MATCHED, 1) + 1 - after;
        return beyond > 0 && beyond % every == 0;
    }

    /** Which of so many values is due. The last repeats. */
    int nextValue(int count) {
        long index = given < count ? Earlyret0Hook.UNSAFE.getAndAddLong(this, GIVEN, 1) : count;
        return index < count ? (int) index : count - 1;
    }

    /** SplitMix64, from 0 up to 1. */
    @ForceInline
    double nextFraction() {
        long bits = Earlyret0Hook.UNSAFE.getAndAddLong(this, RANDOM, 0x9e3779b97f4a7c15L);
        bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
        return ((bits ^ bits >>> 31) >>> 11) * 0x1p-53;
    }

    boolean hasFiringsLeft(long times) {
        return taken < times;
    }

    boolean takesFiring(long times) {
        long count = Earlyret0Hook.UNSAFE.getAndAddLong(this, TAKEN, 1) + 1;
        if (count == times) {
            advance(ENDED, false);
            Earlyret0Natives.spent(id);
        }
        return count <= times;
    }
}
