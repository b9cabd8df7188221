package programs.frameworks.testng;

import static programs.frameworks.Subject.DISABLED;
import static programs.frameworks.Subject.FAILS_UNLESS_1;
import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.REJECTED;
import static programs.frameworks.Subject.YEAR_2131;
import static programs.frameworks.Subject.expect;
import static programs.frameworks.Subject.expectNothingArmed;
import static programs.frameworks.Subject.limit;

import earlyret.RuleException;
import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import org.testng.IRetryAnalyzer;
import org.testng.ITestResult;
import org.testng.SkipException;
import org.testng.annotations.AfterClass;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

/** Tests that must end badly, each in its own way. */
public final class Failing {
    public static class Once implements IRetryAnalyzer {
        private int retries;

        @Override
        public boolean retry(ITestResult result) {
            return retries++ == 0;
        }
    }

    public static class Methods {
        @BeforeMethod
        public void setUp() {}

        @Test(retryAnalyzer = Once.class)
        @ForceReturn(DISABLED)
        public void neverCalls() {}

        @Test(expectedExceptions = RuleException.class)
        @ForceReturn(REJECTED)
        public void isRejected() {}

        @Test
        @ForceReturn(FAILS_UNLESS_1)
        public void valueThrowsLater() {
            expect("72", "" + limit(1) + limit(2));
        }

        @Test
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        public void assertsOnARuleThatNeverFired() {
            expect(7, limit(1));
        }

        @Test(expectedExceptions = AssertionError.class)
        @ForceReturn(DISABLED)
        public void throwsAsExpectedButNeverCalls() {
            throw new AssertionError("as expected");
        }

        @Test(expectedExceptions = IllegalStateException.class)
        @ForceReturn(LIMIT + "throw IllegalStateException()")
        public void missesItsException() {}

        @Test(groups = "aborted")
        @ForceReturn(DISABLED)
        public void isAborted() {
            throw new SkipException("not today");
        }

        @Test(dependsOnGroups = "aborted")
        @ForceReturn(REJECTED)
        public void isSkipped() {}

        @Test(timeOut = 50)
        @FakeTime(YEAR_2131)
        public void timesOut() throws InterruptedException {
            Thread.sleep(Long.MAX_VALUE);
        }
    }

    public static class BadRows extends WithRows {
        @Test(dataProvider = "lazy")
        @ForceReturn(DISABLED)
        public void noRowFires(int row) {}

        @Test(dataProvider = "parallel", invocationCount = 2)
        @ForceReturn(DISABLED)
        public void noParallelRowFires(int row) {}

        @Test(invocationCount = 3, threadPoolSize = 2)
        @ForceReturn(DISABLED)
        public void noPooledInvocationFires() {}

        @Test(invocationCount = 3, invocationTimeOut = 60_000)
        @ForceReturn(DISABLED)
        public void noTimedInvocationFires() {}

        @Test(dataProvider = "array")
        @ForceReturn(DISABLED)
        public void theRowThatCallsIsAborted(int row) {
            if (row == 1) {
                throw new SkipException("not today");
            }
        }
    }

    @ForceReturn(DISABLED)
    public static class UnusedClassRule extends WithRows {
        @Test(dataProvider = "array")
        public void first(int row) {}

        @Test(priority = 1)
        public void last() {}
    }

    @FakeTime(YEAR_2131)
    @ForceReturn(DISABLED)
    public static class SetUpFails {
        @BeforeMethod
        public void setUp() {
            throw new IllegalStateException("in set-up");
        }

        @Test
        public void test() {}

        @AfterMethod
        public void tearDown() {}

        @AfterClass(alwaysRun = true)
        public void nothingIsLeftArmed() {
            expectNothingArmed();
        }
    }

    public static class ValueThrowsInTearDown {
        @Test
        @ForceReturn(FAILS_UNLESS_1)
        public void test() {
            limit(1);
        }

        @AfterMethod
        public void tearDown() {
            limit(2);
        }
    }
}
