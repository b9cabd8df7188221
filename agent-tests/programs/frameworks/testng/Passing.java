package programs.frameworks.testng;

import static programs.frameworks.Subject.DISABLED;
import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.YEAR_2131;
import static programs.frameworks.Subject.YEAR_2132;
import static programs.frameworks.Subject.enabled;
import static programs.frameworks.Subject.expect;
import static programs.frameworks.Subject.expectFrozenAt;
import static programs.frameworks.Subject.expectNothingArmed;
import static programs.frameworks.Subject.expectOnAnotherThread;
import static programs.frameworks.Subject.expectRunningFrom;
import static programs.frameworks.Subject.limit;

import earlyret.FakeClock;
import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import earlyret.testng.ForceReturnListener;
import java.time.Duration;
import org.testng.annotations.AfterClass;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Factory;
import org.testng.annotations.Listeners;
import org.testng.annotations.Test;
import programs.frameworks.Subject;

/** Tests that must all pass. */
public final class Passing {
    @FakeTime(YEAR_2131)
    @ForceReturn(value = DISABLED, thisThreadOnly = true)
    @ForceReturn(LIMIT + "100 when arg0 == 100")
    public static class OnAClass {
        private FakeClock clock;

        @BeforeClass
        @AfterClass
        public void nothingIsArmedAroundTheClass() {
            expectNothingArmed();
        }

        @BeforeMethod(timeOut = 60_000)
        public void setUp() {
            expect(false, enabled());
            clock = FakeClock.current();
        }

        @AfterMethod
        public void tearDown() {
            expect(false, enabled());
            expect(clock, FakeClock.current());
        }

        @AfterMethod(onlyForGroups = "another")
        public void tearDownOthers() {}

        @AfterMethod(enabled = false)
        public void neverTearDown() {}

        @Test
        public void takesTime() {
            expect(100, limit(100));
            clock.advance(Duration.ofDays(365));
            expectFrozenAt(YEAR_2132);
        }

        @Test(invocationCount = 2)
        @ForceReturn(LIMIT + "7 times 1")
        @ForceReturn(LIMIT + "8 times 1")
        public void methodWinsAfresh() {
            expect("7 8 100", limit(100) + " " + limit(100) + " " + limit(100));
            expectFrozenAt(YEAR_2131);
        }

        @Test
        @FakeTime(value = YEAR_2132, running = true)
        public void runsOn() {
            expectRunningFrom(YEAR_2132);
        }

        @Test(expectedExceptions = IllegalStateException.class)
        @ForceReturn(LIMIT + "throw IllegalStateException()")
        public void expectsAnException() {
            limit(1);
        }

        @Test(timeOut = 60_000)
        public void hasATimeOut() throws Exception {
            expect(false, enabled());
            expectOnAnotherThread(true, Subject::enabled);
        }
    }

    /** Naming the listener as well must not arm the rules twice. */
    @Listeners(ForceReturnListener.class)
    public static class Rows extends WithRows {
        private int invocation;

        @Test(dataProvider = "array")
        @ForceReturn(LIMIT + "7 when arg0 == 3 times 1")
        public void lastRowFires(int row) {
            expect(row == 3 ? 7 : row, limit(row));
            expect(row, limit(row));
        }

        @Test(dataProvider = "lazy")
        @ForceReturn(LIMIT + "7 when arg0 == 1")
        public void firstRowFires(int row) {
            expect(row == 1 ? 7 : row, limit(row));
        }

        @Test(dataProvider = "parallel")
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        public void oneParallelRowFires(int row) {
            expect(row == 2 ? 7 : row, limit(row));
        }

        @Test(dataProvider = "onlyTheFirst")
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        public void theRowThatFiresIsLeftOut(int row) {
            limit(row);
        }

        @Test(invocationCount = 3)
        @ForceReturn(LIMIT + "7 when arg0 == 3")
        public void lastInvocationFires() {
            limit(++invocation);
        }
    }

    @ForceReturn(DISABLED)
    public static class CallerIsDisabled {
        @Test
        public void passes() {}

        @Test(enabled = false)
        public void calls() {
            enabled();
        }
    }

    public static class Instances {
        private final int row;

        @Factory(dataProvider = "rows")
        public Instances(int row) {
            this.row = row;
        }

        @DataProvider
        public static Object[][] rows() {
            return new Object[][] {{1}, {2}, {3}};
        }

        @Test
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        public void oneInstanceFires() {
            expect(row == 2 ? 7 : row, limit(row));
        }
    }
}
