package java.lang;

import jdk.internal.vm.annotation.Hidden;

/**
 * A site's rules, oldest first, where one of them lets later ones be tried or assigns to an argument. Each such site
 * gets its own copy of this class, so that the JIT has a profile of just its rules.
 */
final class Earlyret0Chain extends Earlyret0Hook {
    private final Earlyret0Rule[] all;

    private Earlyret0Chain(Earlyret0Rule[] all) {
        this.all = all;
    }

    /** For a breakpoint, or for code from before the rule that assigns, which cannot take arguments back. */
    @Hidden
    @Override
    public Object call(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Object answer = callAssigning(a, b, c, d, p, q, r, s);
        return isArguments(answer) ? null : answer;
    }

    @Hidden
    @Override
    public Object callAssigning(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Earlyret0Lane lane = Earlyret0Lane.current();
        Earlyret0Rule winner = null;
        Earlyret0State counted = null;
        Object changed = null;
        for (int index = 0; index < all.length && lane != null; index++) {
            Earlyret0Rule rule = all[index];
            if (rule.state == counted) {
                continue;
            }
            int outcome = rule.decide(lane, winner != null, a, b, c, d, p, q, r, s);
            counted = outcome == Earlyret0Rule.NOT_COVERED ? counted : rule.state;
            winner = outcome == Earlyret0Rule.FIRES ? rule : winner;
            lane = lane.orNewer();
            if (outcome == Earlyret0Rule.CONTINUES && lane != null) {
                changed = merge(changed, rule.act(lane, a, b, c, d, p, q, r, s));
                lane = lane.orNewer();
                if (changed != null) {
                    Earlyret0Arguments now = (Earlyret0Arguments) changed;
                    a = now.a;
                    b = now.b;
                    c = now.c;
                    d = now.d;
                    p = now.p;
                    q = now.q;
                    r = now.r;
                    s = now.s;
                }
            }
        }
        return winner == null || lane == null ? changed : merge(changed, winner.act(lane, a, b, c, d, p, q, r, s));
    }

    private static Object merge(Object changed, Object answer) {
        if (changed != null && isArguments(answer)) {
            ((Earlyret0Arguments) answer).assigned |= ((Earlyret0Arguments) changed).assigned;
        }
        return answer == null ? changed : answer;
    }
}
