package java.lang;

import jdk.internal.vm.annotation.Hidden;

/** A site that has stubs made by {@code EarlyReturn.on}. They are tried newest first, and then its other rules. */
final class Earlyret0Stubs extends Earlyret0Hook {
    private final Earlyret0Stub[] stubs;
    private final Earlyret0Rule[] rules;
    /** Those rules as one object. */
    private final Earlyret0Hook rest;

    private Earlyret0Stubs(Earlyret0Stub[] stubs, Earlyret0Rule[] rules, Earlyret0Hook rest) {
        this.stubs = stubs;
        this.rules = rules;
        this.rest = rest == null ? new Earlyret0Hook() : rest;
    }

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
        if (lane == null || Earlyret0Lane.isSwitching()) {
            return rest.callAssigning(a, b, c, d, p, q, r, s);
        }
        Earlyret0Answering thread = Earlyret0Answering.onThisThread();
        if (thread.isProceedingInto(stubs[0].entry)) {
            return null;
        }
        Earlyret0Stub winner = null;
        Earlyret0State counted = null;
        // The calls that are to hear of the outcome, from the last to the first.
        Earlyret0Call calls = null;
        Object result;
        try {
            for (int index = 0; index < stubs.length && (lane = lane.orNewer()) != null; index++) {
                Earlyret0Stub stub = stubs[index];
                Earlyret0State state = stub.rule.state;
                if (state == counted || thread.isInAnswerOf(state)) {
                    continue;
                }
                int outcome = stub.rule.decide(lane, winner != null, a, b, c, d, p, q, r, s);
                counted = outcome == Earlyret0Rule.NOT_COVERED ? counted : state;
                winner = outcome == Earlyret0Rule.FIRES ? stub : winner;
                if (outcome >= Earlyret0Rule.FIRES && stub.wantsCall()) {
                    calls = new Earlyret0Call(stub, stub.pack(a, b, c, d, p, q, r, s), calls);
                }
                if (outcome == Earlyret0Rule.CONTINUES) {
                    act(stub, a, b, c, d, p, q, r, s);
                }
            }
            if (winner != null) {
                countShadowed(a, b, c, d, p, q, r, s);
            }
            Object answer = winner == null ? rest.callAssigning(a, b, c, d, p, q, r, s)
                    : act(winner, a, b, c, d, p, q, r, s);
            if (calls == null) {
                return answer;
            }
            result = calls.outcome(answer, thread);
        } catch (Throwable thrown) {
            Earlyret0Call.end(calls, null, thrown);
            throw thrown;
        }
        Earlyret0Call.end(calls, result == Earlyret0Call.UNKNOWN ? null : result, null);
        return result == Earlyret0Call.UNKNOWN ? null : calls.stub.answerOf(result);
    }

    @Hidden
    private static Object act(Earlyret0Stub stub,
            long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Earlyret0Lane lane = Earlyret0Lane.current();
        return lane == null ? null : stub.rule.act(lane, a, b, c, d, p, q, r, s);
    }

    @Hidden
    private void countShadowed(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Earlyret0State counted = null;
        for (Earlyret0Rule rule : rules) {
            Earlyret0Lane lane = Earlyret0Lane.current();
            if (lane != null && rule.state != counted
                    && rule.decide(lane, true, a, b, c, d, p, q, r, s) != Earlyret0Rule.NOT_COVERED) {
                counted = rule.state;
            }
        }
    }
}
