package earlyret.junit4;

import earlyret.Answer;
import earlyret.Call;
import earlyret.EarlyReturn;
import earlyret.RuleException;
import earlyret.Stub;
import earlyret.adapter.Declarations;
import org.junit.runners.Parameterized;
import org.junit.runners.ParentRunner;
import org.junit.runners.Suite;
import org.junit.runners.model.FrameworkMethod;
import org.junit.runners.model.Statement;

/** Stubs the methods in which JUnit 4 applies rules, to fail what is annotated but got no {@link ForceReturnRule}. */
final class MissingRuleStubs {
    private static final ThreadLocal<Boolean> RULE_WAS_APPLIED = new ThreadLocal<>();

    private MissingRuleStubs() {}

    static void open() {
        try {
            stub("org.junit.runners.BlockJUnit4ClassRunner.withRules", MissingRuleStubs::checkTest);
            stub("org.junit.runners.ParentRunner.withClassRules", MissingRuleStubs::checkSuite);
        } catch (RuleException refused) {
            // An exception would leave the annotations unreadable. A test that has the rule reports the cause itself.
            System.err.println("earlyret: warning: cannot check that JUnit 4 tests with @ForceReturn or @FakeTime have"
                    + " a ForceReturnRule: " + refused.getMessage());
        }
    }

    private static void stub(String method, Answer answer) {
        Stub stub = EarlyReturn.on(method).keeping(0).answers(answer);
        // Left open, it might draw the agent's warning that a rule never fired.
        Runtime.getRuntime().addShutdownHook(new Thread(stub::close));
    }

    static void noteRuleApplied() {
        RULE_WAS_APPLIED.set(true);
    }

    private static Object checkTest(Call call) throws Throwable {
        RULE_WAS_APPLIED.set(false);
        Object statement = call.proceed();
        if (RULE_WAS_APPLIED.get()) {
            return statement;
        }
        FrameworkMethod test = (FrameworkMethod) call.arg(0);
        Class<?> type = ((ParentRunner<?>) call.self()).getTestClass().getJavaClass();
        if (!Declarations.of(test.getMethod()).isEmpty()) {
            return failure(type.getName() + "." + test.getMethod().getName(), "@Rule public final");
        }
        boolean classIsServed = AroundClass.isRunning(type) || Declarations.of(type).isEmpty();
        return classIsServed ? statement : failure(type.getName(), "@Rule public final");
    }

    private static Object checkSuite(Call call) throws Throwable {
        RULE_WAS_APPLIED.set(false);
        Object statement = call.proceed();
        // Parameterized is a suite of its own class's tests, which are checked one by one.
        if (RULE_WAS_APPLIED.get() || !(call.self() instanceof Suite) || call.self() instanceof Parameterized) {
            return statement;
        }
        Class<?> type = ((Suite) call.self()).getTestClass().getJavaClass();
        return type == null || Declarations.of(type).isEmpty() ? statement
                : failure(type.getName(), "@ClassRule public static final");
    }

    private static Statement failure(String annotated, String modifiers) {
        return new Statement() {
            @Override
            public void evaluate() {
                throw new IllegalStateException("JUnit 4 would ignore the @ForceReturn or @FakeTime on " + annotated
                        + ", as its class lacks the rule. Add: " + modifiers
                        + " ForceReturnRule rules = new earlyret.junit4.ForceReturnRule();");
            }
        };
    }
}
