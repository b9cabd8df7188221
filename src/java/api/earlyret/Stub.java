package earlyret;

import java.util.List;
import java.util.Optional;

/**
 * A rule that is in effect until it is closed. It may be used from any thread, and keeps its counts once closed.
 *
 * @see EarlyReturn#on(String)
 * @see EarlyReturn#force(String)
 */
public final class Stub implements AutoCloseable {
    private String rule;
    private long id;
    /** Null for a rule that was given as text, and once it is closed. */
    private RecordedCalls recorded;
    private boolean closed;
    private long finalCalls;
    private long finalFired;
    private String finalWhyNeverFired;
    private Throwable error;
    private boolean hasToldError;

    // The rule is armed only afterwards, so that it cannot disturb the loading of this class.
    Stub(String rule) {
        this.rule = rule;
    }

    Stub(RecordedCalls recorded) {
        this.recorded = recorded;
    }

    synchronized Stub armed(long ruleId) {
        id = ruleId;
        rule = rule == null ? Native.text(id) : rule;
        return this;
    }

    /**
     * Gives the calls on which the stub has fired so far, in the order in which they began. It keeps the first 10,000,
     * or as many as {@link Stubbing#keeping} says; {@link #fired()} counts them all.
     *
     * @return a list that does not change, and that stays readable after the stub is closed
     * @throws IllegalStateException if the stub is closed, or was made from a rule's text
     */
    public synchronized List<Call> recorded() {
        if (closed) {
            throw new IllegalStateException(
                    "`" + rule + "` is closed and has let go of its calls; take recorded() before closing it");
        }
        if (recorded == null) {
            throw new IllegalStateException(
                    "`" + rule + "` was given as text and records no calls; use EarlyReturn.on or onMethod");
        }
        return recorded.soFar();
    }

    /**
     * Counts the calls that reached the rule, whether or not its clauses let it fire.
     *
     * @return the number of calls while the rule was armed
     */
    public synchronized long calls() {
        return closed ? finalCalls : Native.calls(id);
    }

    /**
     * Counts the calls on which the rule acted.
     *
     * @return the number of times that it fired
     */
    public synchronized long fired() {
        return closed ? finalFired : Native.fired(id);
    }

    /**
     * Explains a rule that has not fired: the method was never called, say, or the condition never held.
     *
     * @return the reason, or nothing once the rule has fired
     */
    public synchronized Optional<String> whyNeverFired() {
        return Optional.ofNullable(closed ? finalWhyNeverFired : Native.whyNeverFired(id));
    }

    /**
     * Tells of the rule's first failure, after which the real method ran.
     *
     * @return what its value or its condition threw, or else a {@link RuleException}, as for an answer of the wrong
     *         type
     */
    public synchronized Optional<Throwable> error() {
        hasToldError = firstError() != null;
        return Optional.ofNullable(error);
    }

    private Throwable firstError() {
        if (error == null && !closed) {
            error = Native.error(id);
        }
        return error;
    }

    /**
     * Removes the rule, and lets go of the test's objects and the recorded calls. Closing again does nothing.
     *
     * @throws RuleException if the stub was made by {@code on} or {@code onMethod} and has an {@link #error()} that
     *         nobody has asked for, so that its test cannot pass unawares; it is closed all the same
     */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        Native.remove(id);
        finalCalls = Native.calls(id);
        finalFired = Native.fired(id);
        finalWhyNeverFired = Native.whyNeverFired(id);
        firstError();
        closed = true;
        Native.release(id);
        boolean mustTell = recorded != null && error != null && !hasToldError;
        recorded = null;
        if (mustTell) {
            RuleException failure = new RuleException(error instanceof RuleException ? error.getMessage()
                    : "`" + rule + "` let the real method run, since it failed with " + error);
            failure.initCause(error instanceof RuleException ? null : error);
            throw failure;
        }
    }

    /**
     * Shows the rule.
     *
     * @return the rule as it was given
     */
    @Override
    public String toString() {
        return rule;
    }
}
