package programs.frameworks.junit4;

import static org.junit.Assert.assertThrows;
import static org.junit.Assume.assumeTrue;
import static programs.frameworks.Subject.DISABLED;
import static programs.frameworks.Subject.FAILS_UNLESS_1;
import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.REJECTED;
import static programs.frameworks.Subject.YEAR_2131;
import static programs.frameworks.Subject.enabled;
import static programs.frameworks.Subject.expect;
import static programs.frameworks.Subject.expectNothingArmed;
import static programs.frameworks.Subject.limit;

import earlyret.RuleException;
import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import earlyret.junit4.ForceReturnRule;
import java.util.concurrent.Semaphore;
import org.junit.After;
import org.junit.ClassRule;
import org.junit.FixMethodOrder;
import org.junit.Ignore;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TestRule;
import org.junit.runner.RunWith;
import org.junit.runners.MethodSorters;
import org.junit.runners.Parameterized;
import org.junit.runners.Suite;
import org.junit.runners.model.Statement;
import programs.support.Threads;

/** Tests that must end badly, each in its own way, or leave a rule unjudged. */
@RunWith(Suite.class)
@Suite.SuiteClasses({Failing.Methods.class, Failing.BadRows.class, Failing.UnusedClassRule.class,
        Failing.UnusedAroundTheClass.class, Failing.CallerIsIgnored.class, Failing.TearDownFailsToo.class,
        Failing.OuterTimeout.class})
public final class Failing {
    public static class Methods extends WithRule {
        @Test
        @ForceReturn(DISABLED)
        public void neverCalls() {}

        @Test(expected = RuleException.class)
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

        @Test(expected = AssertionError.class)
        @ForceReturn(DISABLED)
        public void throwsAsExpectedButNeverCalls() {
            throw new AssertionError("as expected");
        }

        @Test
        @ForceReturn(DISABLED)
        public void isAborted() {
            assumeTrue("not today", false);
        }

        @Test(timeout = 50)
        @FakeTime(YEAR_2131)
        public void timesOut() throws InterruptedException {
            Thread.sleep(Long.MAX_VALUE);
        }
    }

    @RunWith(Parameterized.class)
    public static class BadRows extends WithRule {
        @Parameterized.Parameter
        public int row;

        @Parameterized.Parameters
        public static Object[] rows() {
            return new Object[] {1, 2};
        }

        @Test
        @ForceReturn(DISABLED)
        public void noRowFires() {}

        @Test
        @ForceReturn(DISABLED)
        public void theRowThatCallsIsAborted() {
            assumeTrue(row == 2);
        }
    }

    @ForceReturn(DISABLED)
    @FixMethodOrder(MethodSorters.NAME_ASCENDING)
    public static class UnusedClassRule extends WithRule {
        @Test
        public void first() {}

        @Test
        public void last() {}
    }

    @ForceReturn(DISABLED)
    public static class UnusedAroundTheClass {
        @ClassRule
        public static final ForceReturnRule RULES = new ForceReturnRule();

        @Test
        public void passes() {}
    }

    @ForceReturn(DISABLED)
    public static class CallerIsIgnored extends WithRule {
        @Test
        public void passes() {}

        @Test
        @Ignore
        public void calls() {
            enabled();
        }
    }

    public static class TearDownFailsToo extends WithRule {
        @Test
        @After
        @ForceReturn(DISABLED)
        public void fails() {
            expect(7, limit(1));
        }
    }

    @FixMethodOrder(MethodSorters.NAME_ASCENDING)
    public static class OuterTimeout extends WithRule {
        private static final Semaphore STARTED = new Semaphore(0);

        /** Gives up on a test as {@link Timeout} does, but once it is known to be stuck. */
        @Rule(order = Integer.MIN_VALUE)
        public final TestRule abandonment = (base, test) -> !test.getMethodName().equals("isAbandoned") ? base
                : new Statement() {
                    @Override
                    public void evaluate() throws Throwable {
                        Threads.start("abandoned", () -> assertThrows(Throwable.class, base::evaluate));
                        STARTED.acquire();
                        throw new IllegalStateException("timed out");
                    }
                };

        @Test
        @FakeTime(YEAR_2131)
        @ForceReturn(DISABLED)
        public void isAbandoned() {
            STARTED.release();
            new Semaphore(0).acquireUninterruptibly();
        }

        @Test
        public void nextTestIsUndisturbed() {
            expectNothingArmed();
        }
    }
}
