package earlyret.testng;

import earlyret.adapter.ClockLock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.testng.IConfigurationListener;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.ITestContext;
import org.testng.ITestListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;

/**
 * Carries out {@link earlyret.junit.ForceReturn} and {@link earlyret.junit.FakeTime} under TestNG, which finds this
 * listener by the service loader. Name it in {@code @Listeners} only where the jar's service files have been lost.
 */
// Every TestNG loads it, so it implements only interfaces that TestNG 6 has too, and all of their methods there.
public final class ForceReturnListener implements ITestListener, IConfigurationListener, IInvokedMethodListener {
    private final Map<ITestContext, Progress> progress = new ConcurrentHashMap<>();
    /** TestNG calls the listener on one thread for a test and its per-method configuration. */
    private final ThreadLocal<Invocation> annotated = new ThreadLocal<>();
    /** Keeps the clock real during any other method. */
    private final ThreadLocal<ClockLock> realClock = new ThreadLocal<>();

    /** For the service loader. */
    public ForceReturnListener() {}

    @Override
    public void onStart(ITestContext context) {
        // A dry run, by which the JUnit Platform discovers TestNG's tests, passes each without calling it.
        if (!Boolean.getBoolean("testng.mode.dryrun")) {
            progress.put(context, Progress.of(context));
        }
    }

    @Override
    public void beforeConfiguration(ITestResult result, ITestNGMethod test) {
        if (test != null && result.getMethod().isBeforeMethodConfiguration()) {
            start(test, result.getTestContext());
        }
    }

    @Override
    public void onTestStart(ITestResult result) {}

    @Override
    public void beforeInvocation(IInvokedMethod method, ITestResult result) {
        boolean willRun = result.getStatus() != ITestResult.SKIP;
        if (method.isTestMethod() && willRun) {
            start(result.getMethod(), result.getTestContext());
        }
        Invocation invocation = annotated.get();
        if (invocation == null) {
            releaseRealClock();
            realClock.set(ClockLock.acquire(false));
        } else if (method.isTestMethod() && willRun) {
            invocation.startTest();
        }
    }

    private void start(ITestNGMethod test, ITestContext context) {
        Invocation invocation = annotated.get();
        if (invocation != null && invocation.hasTestEnded()) {
            close();
        }
        Progress ofContext = progress.get(context);
        if (annotated.get() == null && ofContext != null && ofContext.isAnnotated(test)) {
            annotated.set(new Invocation(test, ofContext));
        }
    }

    @Override
    public void afterInvocation(IInvokedMethod method, ITestResult result) {
        releaseRealClock();
        Invocation invocation = annotated.get();
        if (invocation != null) {
            invocation.judge(result);
        }
    }

    @Override
    public void onTestSuccess(ITestResult result) {
        ended(result);
    }

    @Override
    public void onTestFailure(ITestResult result) {
        ended(result);
    }

    @Override
    public void onTestFailedButWithinSuccessPercentage(ITestResult result) {
        ended(result);
    }

    @Override
    public void onTestSkipped(ITestResult result) {
        ended(result);
    }

    @Override
    public void onConfigurationSuccess(ITestResult result) {
        ended(result);
    }

    @Override
    public void onConfigurationFailure(ITestResult result) {
        ended(result);
    }

    @Override
    public void onConfigurationSkip(ITestResult result) {
        ended(result);
    }

    /** TestNG always reports a result, whereas another listener's exception can keep it from afterInvocation. */
    private void ended(ITestResult result) {
        releaseRealClock();
        Invocation invocation = annotated.get();
        if (invocation != null && invocation.endsWith(result.getMethod())) {
            close();
        }
    }

    @Override
    public void onFinish(ITestContext context) {
        close();
        progress.remove(context);
    }

    private void close() {
        Invocation invocation = annotated.get();
        if (invocation != null) {
            annotated.remove();
            invocation.close();
        }
    }

    private void releaseRealClock() {
        ClockLock lock = realClock.get();
        if (lock != null) {
            realClock.remove();
            lock.close();
        }
    }
}
