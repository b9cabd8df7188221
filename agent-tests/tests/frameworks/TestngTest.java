package tests.frameworks;

import static tests.frameworks.Outcomes.NEVER_FIRED;
import static tests.frameworks.Outcomes.VALUE_THREW;

import harness.Engine;
import harness.Jvm;
import harness.Library;
import harness.Test;
import harness.TestCase;

/** The annotations under the oldest and the newest TestNG, with no JUnit on the class path. */
public final class TestngTest extends TestCase {
    private static final String PACKAGE = "programs.frameworks.testng";

    @Test(engines = Engine.AUTO, needs = Library.TESTNG_7_5)
    public void judgesTestsOfAnOldReleaseWithOnlyTheJar() {
        expectEveryOutcome(main().withoutAgent());
    }

    @Test(engines = Engine.AUTO, needs = Library.TESTNG)
    public void judgesTestsUnderTheAgent() {
        expectEveryOutcome(main());
    }

    @Test(engines = Engine.AUTO, needs = Library.TESTNG_7_5)
    public void judgesNothingInADryRun() {
        new Outcomes(main().withoutAgent().flags("-Dtestng.mode.dryrun=true")
                .args(PACKAGE + ".Failing$UnusedClassRule").run()).expectTheRestPassed(4);
    }

    private Jvm main() {
        return java(PACKAGE + ".Main").withApi().flags("-XX:TieredStopAtLevel=1");
    }

    private static void expectEveryOutcome(Jvm main) {
        for (String name : new String[] {"OnAClass", "Rows", "CallerIsDisabled", "Instances"}) {
            main.args(PACKAGE + ".Passing$" + name);
        }
        String[] failing = {"Methods", "BadRows", "UnusedClassRule", "SetUpFails", "ValueThrowsInTearDown"};
        for (String name : failing) {
            main.args(PACKAGE + ".Failing$" + name);
        }
        Outcomes outcomes = new Outcomes(main.args("parallel:" + PACKAGE + ".Parallel").run());
        for (String name : failing) {
            outcomes.expect(name + " HAS_FAILURE");
        }
        outcomes.expect("Methods.neverCalls FAILED", NEVER_FIRED, "never called")
                .expect("Methods.isRejected FAILED RuleException", "does not fit int")
                .expect("Methods.valueThrowsLater FAILED AssertionError", VALUE_THREW)
                .expect("Methods.assertsOnARuleThatNeverFired FAILED AssertionError: expected 7", "ATTACHED ",
                        "never fired", "condition")
                .expect("Methods.throwsAsExpectedButNeverCalls FAILED", NEVER_FIRED)
                .expect("Methods.missesItsException FAILED TestException", "ATTACHED ", "never fired")
                .expect("Methods.isAborted ABORTED SkipException")
                .expect("Methods.isSkipped ABORTED", "depends on")
                .expect("Methods.timesOut FAILED ThreadTimeoutException")
                .expect("BadRows.noRowFires#3 FAILED", NEVER_FIRED + " in 3 tests")
                .expect("BadRows.noParallelRowFires#\\d FAILED", NEVER_FIRED + " in 6 tests")
                .expect("BadRows.noPooledInvocationFires FAILED", NEVER_FIRED + " in 3 tests")
                .expect("BadRows.noTimedInvocationFires FAILED", NEVER_FIRED)
                .expect("BadRows.theRowThatCallsIsAborted#1 ABORTED")
                .expect("UnusedClassRule.last FAILED", NEVER_FIRED + " in 4 tests")
                .expect("SetUpFails.setUp FAILED IllegalStateException: in set-up", "ATTACHED " + NEVER_FIRED)
                .expect("SetUpFails.test ABORTED IllegalStateException: in set-up", "ATTACHED " + NEVER_FIRED)
                .expect("ValueThrowsInTearDown.tearDown FAILED", VALUE_THREW)
                .expectTheRestPassed(54);
    }
}
