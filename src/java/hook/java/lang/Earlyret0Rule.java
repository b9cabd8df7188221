package java.lang;

import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

/**
 * One rule on one method. The agent's compiler writes a subclass, which has the rule's expressions and calls the
 * final methods here for its clauses. They are public since, on JDK 8, that class has no more access than its host.
 */
public abstract class Earlyret0Rule extends Earlyret0Hook {
    static final int NOT_COVERED = 0;
    static final int FIRES = 2;
    static final int CONTINUES = 3;

    // The agent's ProxyBelow.
    private static final int NO_PROXY = 0;
    private static final int HANDING_ON = 2;
    // The agent's AtEntry, which is 0 anywhere but at the entry of a proxy's method.
    private static final int JUDGES = 1;
    private static final int JUDGES_IF_SELECTED = 2;
    private static final int MARKS = 3;
    private static final int MARKS_IF_FROM_HOLDS = 4;

    private static final long THREAD_NAME = Earlyret0Natives.fieldOffset(Thread.class, "name");
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long SLICE_NANOS = 100 * NANOS_PER_MILLI;
    private static final Earlyret0Cell[] NO_CELLS = {};

    Earlyret0State state;
    private Class<?> owner;
    private Earlyret0Cell counts;
    /** By lane. Threads replace it without a lock, and one whose cell gets lost finds it again in the counts. */
    private Earlyret0Cell[] cells;
    private int atProxyEntry;
    private boolean isMocked;
    /** Its removal has ended a delay. Only a thread that has set it itself needs to see it. */
    boolean isCutShort;

    Earlyret0Rule() {}

    /** In place of a constructor, which would have to be open to any subclass. */
    private void setUp(Earlyret0State state, Class<?> owner, Earlyret0Cell counts, Object[] constants) {
        keep(new Earlyret0Access(constants));
        this.state = state;
        this.owner = owner;
        this.counts = counts;
        cells = NO_CELLS;
    }

    final void noteProxy(int atEntry) {
        atProxyEntry = atEntry;
        state.hasHandOffs = true;
    }

    final void noteMocked() {
        isMocked = true;
        state.hasHandOffs = true;
    }

    public abstract void keep(Earlyret0Access access);

    /**
     * Counts a call that the rule covers. Gives 0 for any other, 1 if the rule does not fire, 2 if it does, and 3 if
     * it does and later rules are still to be tried.
     */
    public abstract int decide(Earlyret0Lane lane, boolean isShadowed,
            long a, long b, long c, long d, Object p, Object q, Object r, Object s);

    /** Waits out any delay, then gives the answer or throws what the rule says. */
    public abstract Object act(Earlyret0Lane lane,
            long a, long b, long c, long d, Object p, Object q, Object r, Object s);

    /** The rule's value or exception, as an answer. It throws only what building that does. */
    public abstract Object value(Earlyret0Lane lane,
            long a, long b, long c, long d, Object p, Object q, Object r, Object s);

    /** Calls the real method, and gives its result boxed. Only the class of a stub that can proceed has this. */
    public abstract Object real(long a, long b, long c, long d, Object p, Object q, Object r, Object s);

    @ForceInline
    public final Earlyret0Lane lane() {
        return Earlyret0Lane.current();
    }

    @ForceInline
    public final boolean isOpen() {
        return state.isOpen();
    }

    @ForceInline
    public final boolean isOnItsThread() {
        return Earlyret0Lane.idOf(Thread.currentThread()) == state.onlyThread;
    }

    @ForceInline
    public final boolean isInItsTest() {
        return Earlyret0Tests.ofThisThread() == state.test;
    }

    @ForceInline
    public final boolean isInNoOtherTest() {
        long test = Earlyret0Tests.ofThisThread();
        return test == Earlyret0Tests.NONE || test == state.test;
    }

    @ForceInline
    public final boolean isNewCall(Object receiver) {
        if (!state.hasHandOffs) {
            return true;
        }
        boolean mayBeSuperCall = state.hasSuperCallers && (receiver == null || receiver.getClass() != owner);
        return !(mayBeSuperCall || isMocked || atProxyEntry != 0 || state.hasProxyMark())
                || isNewByStack(mayBeSuperCall, receiver);
    }

    private boolean isNewByStack(boolean mayBeSuperCall, Object receiver) {
        boolean isCovered = atProxyEntry < MARKS;
        if (Earlyret0Lane.isSwitching()) {
            return isCovered;
        }
        if (mayBeSuperCall && Earlyret0Natives.isSuperCall(state.id, receiver)
                || isMocked && Earlyret0Natives.isRealCallOfMock(state.id)) {
            return false;
        }
        if (atProxyEntry == 0 && !state.hasProxyMark()) {
            return true;
        }
        int[] mark = state.proxyMark();
        // No proxy hands a call on to itself, which spares a loop over one proxy the longest look at the stack.
        if (mark[0] != 0 && (receiver == null || mark[0] != markOf(receiver))) {
            int below = Earlyret0Natives.proxyBelow(state.id);
            if (below == HANDING_ON) {
                return false;
            }
            mark[0] = below == NO_PROXY ? 0 : mark[0];
        }
        if (atProxyEntry != 0) {
            boolean takesCall = atProxyEntry == MARKS_IF_FROM_HOLDS ? hasCaller() : atProxyEntry != JUDGES_IF_SELECTED;
            mark[0] = takesCall ? markOf(receiver) : 0;
        }
        return isCovered;
    }

    /** Never 0. It stands for the object without keeping it alive. */
    private int markOf(Object proxy) {
        return (31 * System.identityHashCode(proxy) + System.identityHashCode(owner)) << 1 | 1;
    }

    /** The call has met the rule's {@code when} and {@code from}. */
    @ForceInline
    public final void noteSelected(Object receiver) {
        if (atProxyEntry == JUDGES_IF_SELECTED) {
            state.proxyMark()[0] = markOf(receiver);
        }
    }

    @ForceInline
    public final Earlyret0Cell cell(Earlyret0Lane lane) {
        Earlyret0Cell[] known = cells;
        int number = (int) lane.number;
        Earlyret0Cell cell = number < known.length ? known[number] : null;
        return cell != null ? cell : findCell(lane);
    }

    private Earlyret0Cell findCell(Earlyret0Lane lane) {
        try {
            Earlyret0Cell[] known = cells;
            int number = (int) lane.number;
            if (number >= known.length) {
                Earlyret0Cell[] longer = new Earlyret0Cell[2 * number + 1];
                System.arraycopy(known, 0, longer, 0, known.length);
                cells = known = longer;
            }
            return known[number] = counts.of(lane);
        } catch (OutOfMemoryError full) {
            // Sharing a cell may lose a count, which is better than failing the call.
            return counts;
        }
    }

    @ForceInline
    public final Object threadName() {
        return UNSAFE.getReferenceVolatile(Thread.currentThread(), THREAD_NAME);
    }

    public final boolean hasCaller() {
        return !Earlyret0Lane.isSwitching() && Earlyret0Natives.hasCaller(state.id);
    }

    public final boolean isUnwinding(Object thrown) {
        // Where a rule only marks the entry of a proxy, this is any argument.
        if (thrown == null || thrown.getClass() != Error.class) {
            return false;
        }
        Earlyret0Hook late = lateCalls;
        return late != null && late.unwindsWith(thrown) || Earlyret0Natives.isUnwinding(thrown);
    }

    public final boolean isOutermost() {
        return !Earlyret0Lane.isSwitching() && Earlyret0Natives.isOutermost(state.id);
    }

    @ForceInline
    public final Object copyOf(Object array) {
        return array instanceof long[] ? ((long[]) array).clone() : ((Object[]) array).clone();
    }

    @ForceInline
    public final Object withArguments(long assigned, boolean isInArrays,
            long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Earlyret0Arguments changed = new Earlyret0Arguments();
        changed.assigned = assigned;
        changed.isInArrays = isInArrays;
        changed.a = a;
        changed.b = b;
        changed.c = c;
        changed.d = d;
        changed.p = p;
        changed.q = q;
        changed.r = r;
        changed.s = s;
        return changed;
    }

    @ForceInline
    public final boolean takesTurn(long after, long every) {
        return state.takesTurn(after, every);
    }

    @ForceInline
    public final int nextValue(int count) {
        return state.nextValue(count);
    }

    @ForceInline
    public final boolean takesChance(double chance) {
        return state.nextFraction() < chance;
    }

    @ForceInline
    public final boolean takesFiring(long times) {
        return state.takesFiring(times);
    }

    @ForceInline
    public final boolean countFiring(Earlyret0Cell cell) {
        return cell.countFiring(state);
    }

    @ForceInline
    public final Earlyret0Lane occupy(Earlyret0Lane lane) {
        return lane.occupy();
    }

    @ForceInline
    public final Earlyret0Lane laneAfterBlocking(Earlyret0Lane lane) {
        return lane.orNewer();
    }

    @ForceInline
    public final Object keepResult(Object lane) {
        return ((Earlyret0Lane) lane).withResultKept();
    }

    @ForceInline
    public final Object orNothing(Object object) {
        return object == null ? NOTHING : object;
    }

    public final Object thrown(Object exception) {
        if (exception == null) {
            throw new NullPointerException("the exception to throw is null");
        }
        return exception;
    }

    public final void conditionFailed(Object cause) {
        Earlyret0Natives.conditionFailed(state.id, unlessStopped(cause));
    }

    public final void valueFailed(Object cause) {
        undoFiring();
        Earlyret0Natives.valueFailed(state.id, unlessStopped(cause));
    }

    final void countLateCall() {
        counts.countLateCall();
    }

    final void undoFiring() {
        counts.countFailure();
    }

    /** {@code Thread.stop} was meant for the program, and must not end at the agent. */
    @SuppressWarnings("removal")
    static Throwable unlessStopped(Object cause) {
        if (cause instanceof ThreadDeath) {
            throw (ThreadDeath) cause;
        }
        return (Throwable) cause;
    }

    /** False if the rule has been removed, which ends the wait. So does an interrupt, which stays set. */
    @Hidden
    public final boolean pause(Earlyret0Lane lane, long least, long most) {
        if (Earlyret0Lane.isSwitching()) {
            return true;
        }
        long nanos = least == most ? least : least + (long) (state.nextFraction() * (most - least));
        Earlyret0Lane occupied = lane.occupy();
        try {
            long start = System.nanoTime();
            for (long left = nanos; left > 0 && !isRemoved(); left = nanos - (System.nanoTime() - start)) {
                long slice = left < SLICE_NANOS ? left : SLICE_NANOS;
                Thread.sleep(slice / NANOS_PER_MILLI, (int) (slice % NANOS_PER_MILLI));
            }
        } catch (InterruptedException cutShort) {
            Thread.currentThread().interrupt();
        } finally {
            occupied.busy = 0;
        }
        if (isRemoved()) {
            isCutShort = true;
            return false;
        }
        return true;
    }

    private boolean isRemoved() {
        return state.status == Earlyret0State.REMOVED;
    }
}
