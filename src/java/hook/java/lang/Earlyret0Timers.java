package java.lang;

import jdk.internal.vm.annotation.Hidden;

/** The deadlines on one method. Each such method gets its own copy of this class, as it does of a sequence. */
final class Earlyret0Timers extends Earlyret0Hook {
    private final Earlyret0Timer first;
    private final Earlyret0Timer[] all;

    private Earlyret0Timers(Earlyret0Timer[] all) {
        first = all[0];
        this.all = all;
    }

    /** The answer is the call's record, if it has a deadline. */
    @Hidden
    @Override
    public Object call(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Earlyret0Lane lane = Earlyret0Lane.current();
        if (lane == null) {
            return null;
        }
        Earlyret0Timer timer = all.length > 1 ? shortest(lane, a, b, c, d, p, q, r, s)
                : first.rule.decide(lane, false, a, b, c, d, p, q, r, s) == Earlyret0Rule.FIRES ? first : null;
        if (timer == null) {
            return null;
        }
        try {
            Object arguments = timer.readsCall ? timer.rule.withArguments(0, false, a, b, c, d, p, q, r, s) : null;
            return Earlyret0Deadlines.begin(timer, (Earlyret0Arguments) arguments);
        } catch (OutOfMemoryError full) {
            // The call goes without a deadline, which is better than failing it.
            return null;
        }
    }

    /** Not private, since before JDK 15 a hidden class's {@code invokespecial} does not verify. */
    @Hidden
    Earlyret0Timer shortest(Earlyret0Lane lane,
            long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Earlyret0Timer shortest = null;
        Earlyret0State counted = null;
        for (int index = 0; index < all.length && (lane = lane.orNewer()) != null; index++) {
            Earlyret0Timer timer = all[index];
            if (timer.rule.state != counted) {
                int outcome = timer.rule.decide(lane, false, a, b, c, d, p, q, r, s);
                counted = outcome == Earlyret0Rule.NOT_COVERED ? counted : timer.rule.state;
                boolean isShorter = shortest == null || timer.nanos < shortest.nanos;
                shortest = outcome == Earlyret0Rule.FIRES && isShorter ? timer : shortest;
            }
        }
        return shortest;
    }
}
