package earlyret.junit4;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.model.FrameworkMethod;
import org.junit.runners.model.TestClass;

/** What the fields and methods of a test class tell about how JUnit runs it. */
final class TestMembers {
    private static final ClassValue<TestMembers> OF_CLASS = new ClassValue<TestMembers>() {
        @Override
        protected TestMembers computeValue(Class<?> type) {
            return new TestMembers(type);
        }
    };

    final Class<?> type;
    private final TestClass testClass;
    private int rows;

    private TestMembers(Class<?> type) {
        this.type = type;
        testClass = new TestClass(type);
    }

    static TestMembers of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    boolean hasPerTestRule() {
        return ruleTypes().contains(ForceReturnRule.class);
    }

    /** Any of them may move the test to another thread, as {@code Timeout} does. */
    boolean hasOtherRules() {
        return ruleTypes().stream().anyMatch(rule -> rule != ForceReturnRule.class);
    }

    private List<Class<?>> ruleTypes() {
        List<Class<?>> types = new ArrayList<>();
        testClass.getAnnotatedFields(Rule.class).forEach(field -> types.add(field.getType()));
        testClass.getAnnotatedMethods(Rule.class).forEach(method -> types.add(method.getType()));
        return types;
    }

    Set<String> testNames() {
        return testClass.getAnnotatedMethods(Test.class).stream().map(test -> test.getMethod().getName())
                .collect(Collectors.toSet());
    }

    boolean isParameterized() {
        RunWith runWith = type.getAnnotation(RunWith.class);
        return runWith != null && Parameterized.class.isAssignableFrom(runWith.value());
    }

    /** How often each test runs. JUnit does not tell a rule, so this calls the {@code @Parameters} method again. */
    synchronized int rows() throws Throwable {
        if (rows == 0) {
            rows = isParameterized() ? countRows() : 1;
        }
        return rows;
    }

    private int countRows() throws Throwable {
        FrameworkMethod parameters = testClass.getAnnotatedMethods(Parameterized.Parameters.class).get(0);
        Object all = parameters.invokeExplosively(null);
        if (all instanceof Object[]) {
            return ((Object[]) all).length;
        }
        int count = 0;
        for (Object row : (Iterable<?>) all) {
            count++;
        }
        return count;
    }
}
