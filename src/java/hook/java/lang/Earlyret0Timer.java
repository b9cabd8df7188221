package java.lang;

import jdk.internal.vm.annotation.Hidden;

/** One rule with a {@code timeout}, on one method. */
final class Earlyret0Timer {
    final Earlyret0Rule rule;
    final long nanos;
    /** The method's ID. */
    final long method;
    /** What unwinds a late call. It has no stack trace and takes no cause, so that all calls can share it. */
    final Error error;
    final boolean readsCall;
    private final long times;
    private final String label;

    private Earlyret0Timer(Earlyret0Rule rule, long nanos, long times, long method, boolean readsCall, String label) {
        this.rule = rule;
        this.nanos = nanos;
        this.times = times;
        this.method = method;
        this.readsCall = readsCall;
        this.label = label;
        error = new Error("earlyret is ending a call of " + label + " that is past its timeout", null, false, false);
    }

    /** A rule whose {@code for} has run out still ends the calls that began before. */
    boolean mayFire() {
        return rule.state.status != Earlyret0State.REMOVED && rule.state.hasFiringsLeft(times);
    }

    boolean takesFiring() {
        boolean fires = mayFire() && rule.takesFiring(times);
        if (fires) {
            rule.countLateCall();
        }
        return fires;
    }

    /** Gives the rule's answer, or throws what it says. The arguments are null unless the rule reads them. */
    @Hidden
    Object act(Earlyret0Arguments passed) {
        Earlyret0Arguments call = passed == null ? new Earlyret0Arguments() : passed;
        Earlyret0Lane lane = Earlyret0Lane.current();
        Object answer = lane == null ? null
                : rule.act(lane, call.a, call.b, call.c, call.d, call.p, call.q, call.r, call.s);
        if (answer == null) {
            throw new IllegalStateException(
                    "earlyret has ended a call of " + label + " at its timeout, and could not give the rule's value");
        }
        return answer;
    }
}
