package programs.frameworks.testng;

import static programs.frameworks.Subject.expectNothingArmed;

import org.testng.IConfigurationListener;
import org.testng.ITestListener;
import org.testng.ITestResult;
import org.testng.TestNG;
import org.testng.xml.XmlSuite.ParallelMode;
import programs.frameworks.Outcome;

/** Runs each argument in turn: a class, after {@code parallel:} if its methods are to run so. */
public final class Main implements ITestListener, IConfigurationListener {
    public static void main(String[] args) throws ClassNotFoundException {
        for (String argument : args) {
            String name = argument.replace("parallel:", "");
            TestNG testng = new TestNG(false);
            testng.setVerbose(0);
            testng.addListener(new Main());
            testng.setTestClasses(new Class<?>[] {Class.forName(name)});
            if (!name.equals(argument)) {
                testng.setParallel(ParallelMode.METHODS);
                testng.setThreadCount(12);
            }
            testng.run();
            if (testng.hasFailure()) {
                Outcome.print(name, "HAS_FAILURE", null);
            }
            expectNothingArmed();
        }
    }

    @Override
    public void onTestSuccess(ITestResult result) {
        long millis = result.getEndMillis() - result.getStartMillis();
        int atLeast = result.getName().equals("takesTime") ? 25 : 0;
        print(result, atLeast <= millis && millis < 3_600_000 ? "PASSED" : "TOOK " + millis, null);
    }

    @Override
    public void onTestFailure(ITestResult result) {
        print(result, "FAILED", result.getThrowable());
    }

    @Override
    public void onTestSkipped(ITestResult result) {
        if (!result.wasRetried()) {
            print(result, "ABORTED", result.getThrowable());
        }
    }

    @Override
    public void onConfigurationFailure(ITestResult result) {
        print(result, "FAILED", result.getThrowable());
    }

    private static void print(ITestResult result, String outcome, Throwable thrown) {
        String row = result.getParameters().length == 0 ? "" : "#" + result.getParameters()[0];
        Outcome.print(result.getTestClass().getName() + "." + result.getName() + row, outcome, thrown);
    }
}
