package java.lang;

import jdk.internal.vm.annotation.ForceInline;

/**
 * One lane's counts of one rule on one method. Only that lane writes them, so they are exact without atomics. A call
 * adds to just one count, so a reader never sees more firings than calls. The cells of a method form a list.
 */
public final class Earlyret0Cell {
    private static final long NEXT = Earlyret0Natives.fieldOffset(Earlyret0Cell.class, "next");
    private static final long SEAL = Earlyret0Natives.fieldOffset(Earlyret0Cell.class, "sealedAtPlusOne");
    private static final long UNDONE = Earlyret0Natives.fieldOffset(Earlyret0Cell.class, "undone");
    private static final long ENDED = Earlyret0Natives.fieldOffset(Earlyret0Cell.class, "ended");

    // Padded as a lane is.
    long before1, before2, before3, before4, before5, before6;
    public long shadowed;
    public long failedCondition;
    public long failedThread;
    public long failedFrom;
    public long failedCount;
    public long failedChance;
    public long timed;
    private long fired;
    private volatile long sealedAtPlusOne;
    private long laneNumber;
    /** In the head of a list: the firings whose value could not be built. */
    private volatile long undone;
    /** In the head of a list: the timed calls that were ended, which any thread may count. */
    private volatile long ended;
    long after1, after2, after3;
    private volatile Earlyret0Cell next;

    private Earlyret0Cell() {}

    /** Of the head of a list, which belongs to no lane. */
    Earlyret0Cell of(Earlyret0Lane lane) {
        for (Earlyret0Cell cell = next; cell != null; cell = cell.next) {
            if (cell.laneNumber == lane.number) {
                return cell;
            }
        }
        Earlyret0Cell cell = new Earlyret0Cell();
        cell.laneNumber = lane.number;
        do {
            cell.next = next;
        } while (!Earlyret0Hook.UNSAFE.compareAndSetReference(this, NEXT, cell.next, cell));
        return cell;
    }

    /**
     * Counts a firing, and says whether it may take place. Whoever removes the rule marks it so, has every thread
     * pass a safepoint, and then seals each cell. So a call either finds the mark or is in time for the seal. One that
     * finds the mark fires only if it has been counted all the same.
     */
    @ForceInline
    boolean countFiring(Earlyret0State state) {
        long count = ++fired;
        return state.status != Earlyret0State.REMOVED || sealAt(count - 1) == count;
    }

    void countFailure() {
        Earlyret0Hook.UNSAFE.getAndAddLong(this, UNDONE, 1);
    }

    void countLateCall() {
        Earlyret0Hook.UNSAFE.getAndAddLong(this, ENDED, 1);
    }

    /** The final number of firings. */
    private long seal() {
        return sealAt(fired);
    }

    private long sealAt(long count) {
        Earlyret0Hook.UNSAFE.compareAndSetLong(this, SEAL, 0, count + 1);
        return sealedAtPlusOne - 1;
    }
}
