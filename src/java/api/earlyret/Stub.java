package earlyret;

import java.util.Optional;

/**
 * A rule that is in effect until it is closed. It may be used from any thread, and keeps its counts once closed.
 *
 * @see EarlyReturn#force(String)
 */
public final class Stub implements AutoCloseable {
    private final String rule;
    private long id;
    private boolean closed;
    private long finalCalls;
    private long finalFired;
    private String finalWhyNeverFired;
    private Throwable error;

    // The rule is armed only afterwards, so that it cannot disturb the loading of this class.
    Stub(String rule) {
        this.rule = rule;
    }

    synchronized Stub forced(boolean hasValue, Object value, Thread onlyThread) {
        id = Native.add(rule, hasValue, value, onlyThread, Thread.currentThread().getContextClassLoader());
        return this;
    }

    synchronized Stub inTest(long test, boolean ownThreadsOnly) {
        id = Native.addForTest(rule, test, ownThreadsOnly, Thread.currentThread().getContextClassLoader());
        return this;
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
     * @return what its value or its condition threw, or else a {@link RuleException} that says what went wrong
     */
    public synchronized Optional<Throwable> error() {
        return Optional.ofNullable(firstError());
    }

    private Throwable firstError() {
        if (error == null && !closed) {
            error = Native.error(id);
        }
        return error;
    }

    /** Removes the rule, and lets go of the object that it returned. Closing again does nothing. */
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
