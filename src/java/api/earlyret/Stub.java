package earlyret;

import java.util.Optional;

/**
 * A rule that is in effect until it is closed. It may be used from any thread, and keeps its counts once closed.
 *
 * @see EarlyReturn#force(String)
 */
public final class Stub implements AutoCloseable {
    private final String rule;
    private final long id;
    private boolean closed;
    private long finalCalls;
    private long finalFired;
    private String finalWhyNeverFired;

    // The rule is armed last, so that it cannot disturb the loading of this class.
    Stub(String rule, boolean hasValue, Object value, Thread onlyThread) {
        this.rule = rule;
        id = Native.add(rule, hasValue, value, onlyThread, Thread.currentThread().getContextClassLoader());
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
