package java.lang;

import jdk.internal.vm.annotation.Hidden;

/**
 * The watches around one method or call. Each such site gets its own copy of this class, so that the JIT has a profile
 * of just its rules.
 */
final class Earlyret0Watchers extends Earlyret0Hook {
    private final Earlyret0Watcher[] all;
    /** The rule of a watch that is alone and chooses its calls as they begin. Otherwise null. */
    private final Earlyret0Rule only;

    private Earlyret0Watchers(Earlyret0Watcher[] all) {
        this.all = all;
        only = all.length == 1 && all[0].moment == Earlyret0Watcher.AT_ENTRY ? all[0].rule : null;
    }

    @Hidden
    @Override
    public Object call(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Earlyret0Lane lane = Earlyret0Lane.current();
        if (lane == null) {
            return null;
        }
        if (only == null) {
            return askAll(lane, a, b, c, d, p, q, r, s);
        }
        return only.decide(lane, false, a, b, c, d, p, q, r, s) == Earlyret0Rule.CONTINUES
                ? all[0].begin(null, a, b, c, d, p, q, r, s) : null;
    }

    /** Not private, since before JDK 15 a hidden class's {@code invokespecial} does not verify. */
    @Hidden
    Object askAll(Earlyret0Lane lane, long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Earlyret0WatchedCall calls = null;
        // A rule is here once for each class of receivers that it covers, and counts a call only once.
        Earlyret0State counted = null;
        for (int index = 0; index < all.length && (lane = lane.orNewer()) != null; index++) {
            Earlyret0Watcher watcher = all[index];
            Earlyret0Rule rule = watcher.rule;
            boolean isWanted = watcher.moment != Earlyret0Watcher.AT_ENTRY && rule.isOpen();
            if (watcher.moment == Earlyret0Watcher.AT_ENTRY && rule.state != counted) {
                int outcome = rule.decide(lane, false, a, b, c, d, p, q, r, s);
                counted = outcome == Earlyret0Rule.NOT_COVERED ? counted : rule.state;
                isWanted = outcome == Earlyret0Rule.CONTINUES;
            }
            calls = isWanted ? watcher.begin(calls, a, b, c, d, p, q, r, s) : calls;
        }
        return calls;
    }
}
