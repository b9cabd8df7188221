package tests.frameworks;

import static tests.frameworks.Outcomes.NEVER_FIRED;
import static tests.frameworks.Outcomes.VALUE_THREW;

import harness.Engine;
import harness.Jvm;
import harness.Library;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** The annotations under JUnit 4, whose programs also compile without a warning where Jupiter is absent. */
public final class Junit4Test extends TestCase {
    private static final String PACKAGE = "programs.frameworks.junit4";
    private static final String ADD_THE_RULE = "Add: @Rule public final ForceReturnRule";

    @Test(engines = Engine.AUTO, needs = Library.JUNIT4)
    public void judgesTestsUnderTheAgent() {
        expectEveryOutcome(main());
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT4)
    public void judgesTestsWithOnlyTheJar() {
        expectEveryOutcome(main().withoutAgent());
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT4)
    public void theCheckForMissingRulesIsSilentIfNoTestRuns() {
        Result result = main().args(PACKAGE + ".MissingRule$AllIgnored").run().expectOut().expectQuiet();
        result.report().rule(1).expectCounts(0, 0);
    }

    /** The Platform loads the jar's listeners whichever engines there are. */
    @Test(engines = Engine.AUTO, needs = {Library.JUNIT4, Library.VINTAGE})
    public void worksOnThePlatformWithoutJupiter() {
        Result result = java("programs.frameworks.platform.Main").withApi().withoutAgent()
                .classPath(programs(PACKAGE).jar).flags("-XX:TieredStopAtLevel=1")
                .args(PACKAGE + ".MissingRule$Repeated", PACKAGE + ".Passing$BothRules").run();
        new Outcomes(result).expect("Repeated.test FAILED", ADD_THE_RULE).expectTheRestPassed(2);
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT5)
    public void worksOnTheVintageEngineBesideJupiter() {
        java("org.junit.platform.console.ConsoleLauncher").withApi().withoutAgent().classPath(programs(PACKAGE).jar)
                .flags("-XX:TieredStopAtLevel=1")
                .args("execute", "--disable-ansi-colors", "--select-class", PACKAGE + ".Passing", "--select-class",
                        PACKAGE + ".MissingRule$OnMethod")
                .runExpecting(1).expectOutLine(" 16 tests successful").expectOutLine(" 1 tests failed")
                .expectOutLine("OnMethod.test", ADD_THE_RULE);
    }

    private Jvm main() {
        return java(PACKAGE + ".Main").withApi().flags("-XX:TieredStopAtLevel=1");
    }

    private static void expectEveryOutcome(Jvm main) {
        // The very first test that JUnit meets must be told of its missing rule.
        main.args(PACKAGE + ".MissingRule", PACKAGE + ".Passing", PACKAGE + ".Failing",
                "parallel:" + PACKAGE + ".Parallel");
        new Outcomes(main.run())
                .expect("Methods.neverCalls FAILED", NEVER_FIRED, "never called")
                .expect("Methods.isRejected FAILED RuleException", "does not fit int")
                .expect("Methods.valueThrowsLater FAILED AssertionError", VALUE_THREW)
                .expect("Methods.assertsOnARuleThatNeverFired FAILED AssertionError: expected 7", "ATTACHED ",
                        "never fired", "condition")
                .expect("Methods.throwsAsExpectedButNeverCalls FAILED", NEVER_FIRED)
                .expect("Methods.isAborted ABORTED", "not today")
                .expect("Methods.timesOut FAILED TestTimedOutException")
                .expect("BadRows.noRowFires\\[1] FAILED", NEVER_FIRED + " in 2 tests")
                .expect("BadRows.theRowThatCallsIsAborted\\[0] ABORTED")
                .expect("UnusedClassRule.last FAILED", NEVER_FIRED + " in 2 tests")
                .expect("UnusedAroundTheClass FAILED", NEVER_FIRED)
                .expect("TearDownFailsToo.fails FAILED AssertionError: expected 7", "ATTACHED " + NEVER_FIRED)
                .expect("OuterTimeout.isAbandoned FAILED", "timed out")
                .expect("OnMethod.test FAILED", "OnMethod.test", ADD_THE_RULE)
                .expect("Repeated.test FAILED", "Repeated.test", ADD_THE_RULE)
                .expect("OnClass.test FAILED", "@FakeTime", ADD_THE_RULE)
                .expect("OnlyClassRule.test FAILED", "OnlyClassRule.test", ADD_THE_RULE)
                .expect("Inheriting.getsTheRuleFromASubclass FAILED", ADD_THE_RULE)
                .expect("OnSuite FAILED", "Add: @ClassRule public static final ForceReturnRule")
                .expectTheRestPassed(29);
    }
}
