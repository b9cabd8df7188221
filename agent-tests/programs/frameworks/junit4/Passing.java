package programs.frameworks.junit4;

import static programs.frameworks.Subject.DISABLED;
import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.YEAR_2131;
import static programs.frameworks.Subject.YEAR_2132;
import static programs.frameworks.Subject.enabled;
import static programs.frameworks.Subject.expect;
import static programs.frameworks.Subject.expectFrozenAt;
import static programs.frameworks.Subject.expectOnAnotherThread;
import static programs.frameworks.Subject.expectRunningFrom;
import static programs.frameworks.Subject.limit;

import earlyret.FakeClock;
import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import earlyret.junit4.ForceReturnRule;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.After;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.RuleChain;
import org.junit.rules.TestRule;
import org.junit.rules.Timeout;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Suite;
import programs.frameworks.Subject;

/** Tests that must all pass. */
@RunWith(Suite.class)
@Suite.SuiteClasses({Passing.OnAClass.class, Passing.Rows.class, Passing.InnerTimeout.class, Passing.InAChain.class,
        Passing.ClassRuleAlone.class, Passing.BothRules.class, Passing.AroundASuite.class, Passing.Inheriting.class})
public final class Passing {
    @FakeTime(YEAR_2131)
    @ForceReturn(DISABLED)
    @ForceReturn(LIMIT + "100 when arg0 == 100")
    public static class OnAClass extends WithRule {
        @Before
        @After
        public void armedAroundTheTest() {
            expect(false, enabled());
        }

        @Test
        public void classRuleFires() {
            expect(100, limit(100));
            FakeClock.current().advance(Duration.ofDays(365));
            expectFrozenAt(YEAR_2132);
        }

        @Test
        @ForceReturn(LIMIT + "7 times 1")
        @ForceReturn(LIMIT + "8 times 1")
        public void methodWins() {
            expect("7 8 100", limit(100) + " " + limit(100) + " " + limit(100));
            expectFrozenAt(YEAR_2131);
        }

        @Test
        @FakeTime(value = YEAR_2132, running = true)
        public void runsOn() {
            expectRunningFrom(YEAR_2132);
        }

        @Test(expected = IllegalStateException.class)
        @ForceReturn(LIMIT + "throw IllegalStateException()")
        public void expectsAnException() {
            limit(1);
        }

        @Test(timeout = 60_000)
        @ForceReturn(value = LIMIT + "7", thisThreadOnly = true)
        public void hasATimeOut() throws Exception {
            expect(7, limit(1));
            expectOnAnotherThread(1, () -> limit(1));
        }
    }

    @RunWith(Parameterized.class)
    @ForceReturn(DISABLED)
    public static class Rows extends WithRule {
        @Parameterized.Parameter
        public int row;

        @Parameterized.Parameters
        public static List<Integer> rows() {
            return Arrays.asList(1, 2, 3);
        }

        @Test
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        public void oneRowFires() {
            expect(row == 2 ? 7 : row, limit(row));
            if (row == 3) {
                expect(false, enabled());
            }
        }
    }

    public static class InnerTimeout extends WithRule {
        @Rule(order = Integer.MAX_VALUE)
        public final Timeout timeout = Timeout.seconds(60);

        @Before
        @Test
        @ForceReturn(value = DISABLED, thisThreadOnly = true)
        public void onlyThisThreadIsCovered() throws Exception {
            expect(false, enabled());
            expectOnAnotherThread(true, Subject::enabled);
        }
    }

    public static class InAChain {
        @Rule
        public final RuleChain chain = RuleChain.outerRule(Timeout.seconds(60)).around(new ForceReturnRule());

        @Test
        @ForceReturn(value = DISABLED, thisThreadOnly = true)
        public void fires() {
            expect(false, enabled());
        }
    }

    @FakeTime(YEAR_2131)
    @ForceReturn(LIMIT + "7 times 2")
    public static class ClassRuleAlone {
        @ClassRule
        public static final ForceReturnRule RULES = new ForceReturnRule();

        @BeforeClass
        public static void armedBeforeTheTests() {
            expect(7, limit(1));
        }

        @Test
        public void isArmedOnce() {
            expect("71", "" + limit(1) + limit(1));
            expectFrozenAt(YEAR_2131);
        }
    }

    @ForceReturn(LIMIT + "7 times 1")
    public static class BothRules {
        @ClassRule
        @Rule
        public static final ForceReturnRule RULES = new ForceReturnRule();

        @Test
        public void startsAfresh() {
            expect("71", "" + limit(1) + limit(1));
        }

        @Test
        public void startsAfreshAgain() {
            startsAfresh();
        }
    }

    @RunWith(Suite.class)
    @Suite.SuiteClasses(InASuite.class)
    @FakeTime(YEAR_2131)
    @ForceReturn(DISABLED)
    public static class AroundASuite {
        @ClassRule
        public static final ForceReturnRule RULES = new ForceReturnRule();
    }

    public static class InASuite extends WithRule {
        @Rule(order = Integer.MIN_VALUE)
        public final Timeout timeout = Timeout.seconds(60);

        @Test
        @FakeTime(YEAR_2132)
        @ForceReturn(LIMIT + "7")
        public void seesBoth() {
            expect("7 false", limit(1) + " " + enabled());
            expectFrozenAt(YEAR_2132);
        }
    }

    public abstract static class WithoutRule {
        @Test
        @ForceReturn(DISABLED)
        public void getsTheRuleFromASubclass() {
            expect(false, enabled());
        }
    }

    public static class Inheriting extends WithoutRule {
        @Rule
        public TestRule rules() {
            return new ForceReturnRule();
        }
    }
}
