package programs.frameworks.testng;

import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.YEAR_2131;
import static programs.frameworks.Subject.YEAR_2132;
import static programs.frameworks.Subject.expectFrozenAt;
import static programs.frameworks.Subject.expectLimitBeside;
import static programs.frameworks.Subject.expectRealClock;

import earlyret.FakeClock;
import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import java.time.Duration;
import java.util.concurrent.CyclicBarrier;
import org.testng.annotations.Test;

/** Tests that must all pass side by side. */
public final class Parallel {
    private static final CyclicBarrier SAME = new CyclicBarrier(2);
    private static final CyclicBarrier DIFFERENT = new CyclicBarrier(2);

    @Test(invocationCount = 2, threadPoolSize = 2)
    @ForceReturn(LIMIT + "7 times 1")
    public void sameRule() throws Exception {
        expectLimitBeside(SAME, 7);
    }

    @Test(timeOut = 60_000)
    @ForceReturn(LIMIT + "8")
    public void eight() throws Exception {
        expectLimitBeside(DIFFERENT, 8);
    }

    @Test
    @ForceReturn(LIMIT + "9")
    public void nine() throws Exception {
        expectLimitBeside(DIFFERENT, 9);
    }

    @Test(invocationCount = 3)
    @FakeTime(YEAR_2131)
    public void oneYear() {
        expectFrozenAt(YEAR_2131);
    }

    /** In a parallel run, TestNG judges this time-out by the wall clock. */
    @Test(invocationCount = 3, timeOut = 60_000)
    @FakeTime(YEAR_2131)
    public void advancesBeyondItsTimeOut() {
        FakeClock.current().advance(Duration.ofDays(365));
        expectFrozenAt(YEAR_2132);
    }

    @Test(invocationCount = 6)
    public void unannotated() {
        expectRealClock();
    }
}
