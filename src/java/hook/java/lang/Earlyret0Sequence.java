package java.lang;

import jdk.internal.vm.annotation.Hidden;

/**
 * Two or more rules on one method, oldest first. Each such method gets its own copy of this class, so that the JIT has
 * a profile of just its rules, and can inline the first few.
 */
final class Earlyret0Sequence extends Earlyret0Hook {
    private final Earlyret0Rule first;
    private final Earlyret0Rule second;
    private final Earlyret0Rule[] all;

    private Earlyret0Sequence(Earlyret0Rule[] all) {
        first = all[0];
        second = all[1];
        this.all = all;
    }

    @Hidden
    @Override
    public Object call(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Earlyret0Lane lane = Earlyret0Lane.current();
        if (lane == null) {
            return null;
        }
        int outcome = first.decide(lane, false, a, b, c, d, p, q, r, s);
        Earlyret0Rule winner = outcome == Earlyret0Rule.FIRES ? first : null;
        // A rule is here once for each class of receivers that it covers, and counts a call only once.
        Earlyret0State counted = outcome == Earlyret0Rule.NOT_COVERED ? null : first.state;
        // A condition may block, and a virtual thread then goes on in another lane.
        if (second.state != counted && (lane = lane.orNewer()) != null) {
            outcome = second.decide(lane, winner != null, a, b, c, d, p, q, r, s);
            winner = outcome == Earlyret0Rule.FIRES ? second : winner;
            counted = outcome == Earlyret0Rule.NOT_COVERED ? counted : second.state;
        }
        if (all.length > 2) {
            winner = decideRest(winner, counted, a, b, c, d, p, q, r, s);
        }
        lane = winner == null || lane == null ? null : lane.orNewer();
        return lane == null ? null : winner.act(lane, a, b, c, d, p, q, r, s);
    }

    /**
     * Gives the winner. It is apart from {@link #call}, which the JIT inlines only while it has at most 325 bytes, and
     * not private, since before JDK 15 a hidden class's {@code invokespecial} does not verify.
     */
    @Hidden
    Earlyret0Rule decideRest(Earlyret0Rule winner, Earlyret0State counted,
            long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Earlyret0Lane lane = Earlyret0Lane.current();
        for (int index = 2; index < all.length && lane != null; index++) {
            Earlyret0Rule rule = all[index];
            if (rule.state != counted) {
                int outcome = rule.decide(lane, winner != null, a, b, c, d, p, q, r, s);
                winner = outcome == Earlyret0Rule.FIRES ? rule : winner;
                counted = outcome == Earlyret0Rule.NOT_COVERED ? counted : rule.state;
                lane = lane.orNewer();
            }
        }
        return winner;
    }
}
