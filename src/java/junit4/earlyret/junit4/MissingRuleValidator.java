package earlyret.junit4;

import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.List;
import org.junit.Test;
import org.junit.runners.model.FrameworkMethod;
import org.junit.runners.model.TestClass;
import org.junit.validator.AnnotationValidator;

/** Fails a class whose annotations would be ignored for want of a {@link ForceReturnRule}. JUnit 4 calls it. */
public final class MissingRuleValidator extends AnnotationValidator {
    private static final String FIELD = "ForceReturnRule rules = new earlyret.junit4.ForceReturnRule();";

    /** For JUnit. */
    public MissingRuleValidator() {}

    @Override
    public List<Exception> validateAnnotatedClass(TestClass testClass) {
        TestMembers members = TestMembers.of(testClass.getJavaClass());
        if (members.mayHavePerTestRule() || members.mayHaveClassRule()) {
            return Collections.emptyList();
        }
        boolean isSuite = members.testNames().isEmpty();
        return complaint(members.type.getName(), isSuite ? "@ClassRule public static final " : "@Rule public final ");
    }

    @Override
    public List<Exception> validateAnnotatedMethod(FrameworkMethod method) {
        Class<?> type = method.getMethod().getDeclaringClass();
        // JUnit does not say which class it is running, and a subclass may have the rule.
        if (method.getAnnotation(Test.class) == null || Modifier.isAbstract(type.getModifiers())
                || TestMembers.of(type).mayHavePerTestRule()) {
            return Collections.emptyList();
        }
        return complaint(type.getName() + "." + method.getMethod().getName(), "@Rule public final ");
    }

    private static List<Exception> complaint(String annotated, String modifiers) {
        return Collections.singletonList(new IllegalStateException("JUnit 4 would ignore the @ForceReturn or @FakeTime"
                + " on " + annotated + ", as its class lacks the rule. Add: " + modifiers + FIELD));
    }
}
