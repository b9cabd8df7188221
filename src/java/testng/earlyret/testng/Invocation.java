package earlyret.testng;

import earlyret.RuleException;
import earlyret.adapter.ClockLock;
import earlyret.adapter.Declarations;
import earlyret.adapter.TestRun;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.testng.ITestClass;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.TestException;
import org.testng.annotations.AfterMethod;

/** One invocation of an annotated test, from its first {@code @BeforeMethod} to its last {@code @AfterMethod}. */
final class Invocation implements AutoCloseable {
    private final ITestNGMethod test;
    private final Progress progress;
    private final Set<Method> pendingAfterMethods;
    private final ClockLock lock;
    /** Null if it was refused. */
    private TestRun run;
    private RuleException refusal;
    private boolean testStarted;
    private boolean testEnded;

    Invocation(ITestNGMethod test, Progress progress) {
        this.test = test;
        this.progress = progress;
        pendingAfterMethods = Arrays.stream(test.getTestClass().getAfterTestMethods()).filter(this::alwaysFollows)
                .map(Progress::javaMethod).collect(Collectors.toSet());
        List<Declarations> nearestFirst = progress.declarationsOf(test);
        lock = ClockLock.acquire(nearestFirst.stream().anyMatch(Declarations::movesTheClock));
        try {
            run = TestRun.start(nearestFirst);
            if (hasTimeOut()) {
                run.followThreadsInto("org.testng.internal.invokers.InvokeMethodRunnable.runOne");
            }
        } catch (RuleException refused) {
            // Thrown now, it would fail the configuration and skip the rest of the class.
            refusal = refused;
        }
    }

    private boolean alwaysFollows(ITestNGMethod after) {
        AfterMethod annotation = Progress.javaMethod(after).getAnnotation(AfterMethod.class);
        if (annotation == null || annotation.lastTimeOnly() || !after.getEnabled()) {
            return false;
        }
        List<String> groups = Arrays.asList(annotation.onlyForGroups());
        return groups.isEmpty() || !Collections.disjoint(groups, Arrays.asList(test.getGroups()));
    }

    private boolean hasTimeOut() {
        ITestClass type = test.getTestClass();
        return Stream.of(type.getBeforeTestMethods(), new ITestNGMethod[] {test}, type.getAfterTestMethods())
                .flatMap(Arrays::stream)
                .anyMatch(method -> method.getTimeOut() > 0 || method.getInvocationTimeOut() > 0);
    }

    /** Keeps the test from running without its rules. */
    void startTest() {
        testStarted = true;
        if (refusal != null) {
            throw refusal;
        }
    }

    /** Amends the result of the test, or of one of its configuration methods, before anything reports it. */
    void judge(ITestResult result) {
        Throwable thrown = result.getThrowable();
        boolean isTest = result.getMethod().isTest();
        // TestNG 7.5 has not yet failed a test that did not throw the expected exception.
        boolean passed = result.getStatus() == ITestResult.SUCCESS && !(thrown instanceof TestException);
        if (isTest ? !testStarted : result.getStatus() == ITestResult.SKIP) {
            return;
        }
        if (refusal != null) {
            judgeRefusal(result, isTest);
        } else if (!passed && thrown != null) {
            run.explain(thrown);
        } else if (passed && !result.getMethod().isBeforeMethodConfiguration()) {
            try {
                if (isTest) {
                    run.passed();
                    progress.passed(test);
                } else {
                    run.expectNoRuleFailed();
                }
            } catch (AssertionError failure) {
                fail(result, failure);
            }
        }
    }

    private void judgeRefusal(ITestResult result, boolean isTest) {
        if (isTest) {
            // The test may have expected an exception of that type.
            fail(result, refusal);
        } else if (result.getThrowable() != null) {
            result.getThrowable().addSuppressed(refusal);
        }
    }

    private static void fail(ITestResult result, Throwable failure) {
        result.setStatus(ITestResult.FAILURE);
        result.setThrowable(failure);
    }

    boolean hasTestEnded() {
        return testEnded;
    }

    /** Notes that a method has ended or was skipped, and tells whether it was the last. */
    boolean endsWith(ITestNGMethod method) {
        if (method.isTest()) {
            testEnded = true;
        } else if (testEnded) {
            pendingAfterMethods.remove(Progress.javaMethod(method));
        }
        return testEnded && pendingAfterMethods.isEmpty();
    }

    @Override
    public void close() {
        if (run != null) {
            run.close();
        }
        lock.close();
    }
}
