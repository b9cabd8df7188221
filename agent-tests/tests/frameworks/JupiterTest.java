package tests.frameworks;

import static tests.frameworks.Outcomes.NEVER_FIRED;
import static tests.frameworks.Outcomes.VALUE_THREW;

import harness.Engine;
import harness.Jvm;
import harness.Library;
import harness.Test;
import harness.TestCase;

/** The annotations under JUnit 5.9, 5.14 and 6. */
public final class JupiterTest extends TestCase {
    private static final String PACKAGE = "programs.frameworks.junit5";

    @Test(engines = {Engine.AUTO, Engine.FORCE}, needs = Library.JUNIT5)
    public void judgesTestsUnderTheAgent() {
        expectEveryOutcome(main());
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT)
    public void judgesTestsOfAnOldReleaseWithOnlyTheJar() {
        expectEveryOutcome(main().withoutAgent());
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT6)
    public void judgesTestsOfJunit6WithOnlyTheJar() {
        expectEveryOutcome(main().withoutAgent());
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT5)
    public void judgesAParameterizedClassAsAWhole() {
        String folder = PACKAGE + ".classtemplates";
        new Outcomes(main().withoutAgent().classPath(programs(folder).jar).args(folder + ".ClassRows").run())
                .expect("ClassRows FAILED", "Subject.seven = 0", "never fired in 2 tests").expectTheRestPassed(4);
    }

    private Jvm main() {
        return java("programs.frameworks.platform.Main").withApi().classPath(programs(PACKAGE).jar)
                .flags("-XX:TieredStopAtLevel=1");
    }

    private static void expectEveryOutcome(Jvm main) {
        select(main, "", "Passing", "OnMethods", "OnAClass", "FiresOnlyInANestedClass", "Templates",
                "OnSeparateThreads");
        select(main, "", "Failing", "Methods", "BadTemplates", "UnusedClassRule", "ClassRuleThrows",
                "CallerIsDisabled", "SetUpFails", "TearDownFails");
        select(main, "", "Clocks", "GoodClocks", "BadClocks");
        select(main, "parallel:", "Parallel", "ParallelRules", "ParallelClocks");
        // Each of these passes alone, though another row or test is the one that fires its rule.
        String passing = "[engine:junit-jupiter]/[class:" + PACKAGE + ".Passing$";
        main.args(passing + "Templates]/[test-template:oneRowFires(int)]/[test-template-invocation:#1]",
                passing + "Templates]/[test-factory:oneDynamicTestFires()]/[dynamic-test:#1]",
                passing + "FiresOnlyInANestedClass]/[method:doesNotCall()]");

        Outcomes outcomes = new Outcomes(main.run().expectErrLine("warning", "never fired", "fails no test"));
        expectMethods(outcomes);
        expectSharedRules(outcomes);
        expectClocks(outcomes);
        outcomes.expectTheRestPassed(54);
    }

    private static void select(Jvm main, String prefix, String outer, String... classes) {
        for (String name : classes) {
            main.args(prefix + PACKAGE + "." + outer + "$" + name);
        }
    }

    private static void expectMethods(Outcomes outcomes) {
        outcomes.expect("Methods.neverCalls FAILED", NEVER_FIRED, "never called", "remove the rule")
                .expect("Methods.neverMatches FAILED", "never fired", "condition", "clauses")
                .expect("Methods.callsOnAnotherThread FAILED", NEVER_FIRED, "drop thisThreadOnly")
                .expect("Methods.isRejected FAILED RuleException", "Subject.limit", "does not fit int")
                .expect("Methods.valueThrowsLater FAILED AssertionError", VALUE_THREW)
                .expect("Methods.assertsOnAValueThatThrew FAILED AssertionFailedError.*ATTACHED ", VALUE_THREW)
                .expect("Methods.assertsOnARuleThatNeverFired FAILED AssertionFailedError", "<7>", "ATTACHED ",
                        "never fired", "condition")
                .expect("Methods.failsByItself FAILED IllegalStateException: enabled is false")
                .expect("Methods.isAborted ABORTED", "not today")
                .expect("SetUpFails.test FAILED IllegalStateException: in set-up", "ATTACHED " + NEVER_FIRED)
                .expect("TearDownFails.test FAILED IllegalStateException: in tear-down");
    }

    private static void expectSharedRules(Outcomes outcomes) {
        outcomes.expect("BadTemplates.noRowFires FAILED", NEVER_FIRED + " in 2 tests")
                .expect("BadTemplates.noRepetitionFires FAILED", NEVER_FIRED)
                .expect("BadTemplates.theRowThatCallsIsAborted#2 ABORTED")
                .expect("BadTemplates.valueThrowsInOneRow#2 FAILED", VALUE_THREW)
                .expect("BadTemplates.noDynamicTestFires FAILED", NEVER_FIRED)
                .expect("BadTemplates.dynamicTestFails#1 FAILED AssertionFailedError", "ATTACHED " + NEVER_FIRED)
                .expect("BadTemplates.valueThrowsInADynamicTest FAILED", VALUE_THREW)
                .expect("UnusedClassRule FAILED", NEVER_FIRED + " in 2 tests")
                .expect("UnusedClassRule.Inner FAILED", "limit = 7\") never fired")
                .expect("ClassRuleThrows.meetsTheFailure FAILED", VALUE_THREW);
    }

    private static void expectClocks(Outcomes outcomes) {
        outcomes.expect("BadClocks.isRejected FAILED RuleException", "@FakeTime(\"tomorrow\")", "+30d")
                .expect("BadClocks.contradictsItself FAILED RuleException", "frozen and running")
                .expect("BadClocks.hasNoClock FAILED", "put @FakeTime on", "ATTACHED " + NEVER_FIRED)
                .expect("BadClocks.timesOut FAILED TimeoutException")
                .expect("BadClocks.assertsATimeOut FAILED", "exceeded timeout");
    }
}
