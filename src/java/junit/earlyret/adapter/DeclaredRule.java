package earlyret.adapter;

import earlyret.Stub;
import earlyret.TestScope;
import earlyret.junit.ForceReturn;
import java.util.Optional;

/** One {@link ForceReturn}, and whether it has fired in the tests that it covers, which may run in parallel. */
final class DeclaredRule {
    private final ForceReturn annotation;
    private boolean fired;
    private int tests;
    /** From the test that came closest to firing it. */
    private String explanation;

    DeclaredRule(ForceReturn annotation) {
        this.annotation = annotation;
    }

    Stub arm(TestScope scope) {
        return scope.force(annotation.value(), annotation.thisThreadOnly());
    }

    /** Notes what became of the rule in a test that passed. */
    synchronized void record(Stub stub) {
        tests++;
        Optional<String> why = explain(stub);
        if (!why.isPresent()) {
            fired = true;
        } else if (explanation == null || stub.calls() > 0) {
            explanation = why.get();
        }
    }

    /** Present if the rule has fired in none of the tests so far. */
    synchronized Optional<String> complaint() {
        return fired || tests == 0 ? Optional.empty()
                : Optional.of(this + " never fired" + (tests > 1 ? " in " + tests + " tests: " : ": ") + explanation);
    }

    /** Present if the rule has not fired in this one test. */
    Optional<String> complaintAbout(Stub stub) {
        return explain(stub).map(why -> this + " never fired: " + why);
    }

    AssertionError failure(Throwable error) {
        return new AssertionError(this + " failed, so the real method ran: " + error
                + ". Mend its value or its condition, or write `= throw ...` if the caller is to get an exception.",
                error);
    }

    private Optional<String> explain(Stub stub) {
        return stub.whyNeverFired().map(why -> why + ". " + advice(stub.calls()));
    }

    private String advice(long calls) {
        if (calls > 0) {
            return "Check its clauses, and the rules that are tried before it.";
        }
        return annotation.thisThreadOnly() ? "If another thread makes the call, drop thisThreadOnly."
                : "Check that the test reaches that method, or remove the rule.";
    }

    @Override
    public String toString() {
        return "@ForceReturn(\"" + annotation.value() + "\")";
    }
}
