package earlyret.junit;

import earlyret.FakeClock;
import earlyret.TestScope;
import earlyret.adapter.TestRun;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestWatcher;

/** Carries out {@link ForceReturn} and {@link FakeTime} under JUnit 5 and 6. Either of them registers it. */
final class ForceReturnExtension
        implements BeforeEachCallback, AfterEachCallback, InvocationInterceptor, ParameterResolver, TestWatcher {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(ForceReturnExtension.class);

    /** A test that has started. Its dynamic tests find it too, since a store falls back on its parent's. */
    private static final class Started {
        final List<TestGroup> groups;
        final TestRun run;

        Started(List<TestGroup> groups) {
            this.groups = groups;
            run = TestRun.start(groups.stream().map(group -> group.declarations).collect(Collectors.toList()));
        }
    }

    @Override
    public void beforeEach(ExtensionContext test) {
        test.getStore(NAMESPACE).put(Started.class, new Started(TestGroup.around(test)));
    }

    @Override
    public void afterEach(ExtensionContext test) {
        Started started = started(test);
        if (started == null) {
            TestGroup.around(test).forEach(TestGroup::noteCutShort);
            return;
        }
        started.run.close();
        try {
            Optional<Throwable> ownException = test.getExecutionException();
            if (ownException.isPresent()) {
                started.groups.forEach(TestGroup::noteCutShort);
                started.run.explain(ownException.get());
                return;
            }
            started.run.passed();
        } catch (AssertionError ruleFailed) {
            started.groups.forEach(TestGroup::noteCutShort);
            throw ruleFailed;
        }
        started.groups.forEach(group -> group.notePassed(test));
        if (!TestGroup.isRepeated(test)) {
            started.groups.get(0).close();
        }
    }

    @Override
    public void testDisabled(ExtensionContext test, Optional<String> reason) {
        TestGroup.around(test).forEach(TestGroup::noteCutShort);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == FakeClock.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return Optional.ofNullable(started(context)).flatMap(started -> started.run.clock())
                .orElseThrow(() -> new IllegalStateException("there is no FakeClock here; put @FakeTime on the test or"
                        + " its class, and take the clock in the test, or in a @BeforeEach or @AfterEach method"));
    }

    @Override
    public void interceptBeforeEachMethod(Invocation<Void> invocation, ReflectiveInvocationContext<Method> call,
            ExtensionContext test) throws Throwable {
        proceedAsTheTest(invocation, test);
    }

    @Override
    public void interceptTestMethod(Invocation<Void> invocation, ReflectiveInvocationContext<Method> call,
            ExtensionContext test) throws Throwable {
        proceedAsTheTest(invocation, test);
    }

    @Override
    public void interceptTestTemplateMethod(Invocation<Void> invocation, ReflectiveInvocationContext<Method> call,
            ExtensionContext test) throws Throwable {
        proceedAsTheTest(invocation, test);
    }

    @Override
    public <T> T interceptTestFactoryMethod(Invocation<T> invocation, ReflectiveInvocationContext<Method> call,
            ExtensionContext test) throws Throwable {
        return proceedAsTheTest(invocation, test);
    }

    @Override
    public void interceptAfterEachMethod(Invocation<Void> invocation, ReflectiveInvocationContext<Method> call,
            ExtensionContext test) throws Throwable {
        proceedAsTheTest(invocation, test);
    }

    @Override
    public void interceptDynamicTest(Invocation<Void> invocation, DynamicTestInvocationContext call,
            ExtensionContext test) throws Throwable {
        Started factory = started(test);
        factory.groups.forEach(TestGroup::noteDynamicTest);
        try {
            proceedAsTheTest(invocation, test);
        } catch (Throwable ownException) {
            factory.groups.forEach(TestGroup::noteCutShort);
            factory.run.explain(ownException);
            throw ownException;
        }
    }

    /** A time-out or a parallel run may have moved the call to another thread. */
    private static <T> T proceedAsTheTest(Invocation<T> invocation, ExtensionContext test) throws Throwable {
        Started started = started(test);
        if (started == null) {
            return invocation.proceed();
        }
        TestScope.Entry entry = started.run.enter();
        try {
            return invocation.proceed();
        } finally {
            entry.close();
        }
    }

    /** Null if the test was stopped before its rules were armed. */
    private static Started started(ExtensionContext test) {
        return test.getStore(NAMESPACE).get(Started.class, Started.class);
    }
}
