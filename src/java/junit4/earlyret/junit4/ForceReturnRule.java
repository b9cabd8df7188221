package earlyret.junit4;

import org.junit.rules.TestRule;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;

/**
 * Carries out {@link earlyret.junit.ForceReturn} and {@link earlyret.junit.FakeTime} under JUnit 4.
 *
 * <pre>
 * &#64;Rule
 * public final ForceReturnRule rules = new ForceReturnRule();
 * </pre>
 *
 * <p>As a {@code @Rule}, it arms the annotations of the method and of its class afresh for each test. In a class or a
 * suite that has it only as a {@code @ClassRule}, it arms the class's annotations once, around all that the class runs.
 */
public final class ForceReturnRule implements TestRule {
    /** Creates the rule. */
    public ForceReturnRule() {}

    @Override
    public Statement apply(Statement base, Description description) {
        MissingRuleStubs.noteRuleApplied();
        Class<?> type = description.getTestClass();
        if (type == null) {
            throw new IllegalStateException("ForceReturnRule cannot read the annotations of " + description
                    + ", as JUnit cannot find its class; put JUnit and the tests in one class loader");
        }
        TestMembers members = TestMembers.of(type);
        if (description.getMethodName() != null) {
            return new AroundTest(base, description, members);
        }
        return members.hasPerTestRule() ? base : new AroundClass(base, description, members);
    }
}
