package java.lang;

import jdk.internal.vm.annotation.Hidden;

/** A site whose rules are being replaced. A call reads the flag once, so it meets one set of rules and not both. */
final class Earlyret0Switch extends Earlyret0Hook {
    /** The one whose flag all the sites of a replacement read. */
    private final Earlyret0Switch shared;
    private final Earlyret0Hook before;
    private final Earlyret0Hook after;
    private volatile boolean isOn;

    private Earlyret0Switch(Earlyret0Switch shared, Earlyret0Hook before, Earlyret0Hook after) {
        this.shared = shared;
        this.before = before == null ? new Earlyret0Hook() : before;
        this.after = after == null ? new Earlyret0Hook() : after;
    }

    private void turn(boolean on) {
        isOn = on;
    }

    @Hidden
    @Override
    public Object call(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        return (shared.isOn ? after : before).call(a, b, c, d, p, q, r, s);
    }

    @Hidden
    @Override
    public Object callAssigning(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        return (shared.isOn ? after : before).callAssigning(a, b, c, d, p, q, r, s);
    }
}
