package tests.live;

import harness.Check;
import harness.Engine;
import harness.How;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** How {@code timeout} goes with the rest of a rule, and with the calls that it cannot end. */
public final class DeadlineRulesTest extends TestCase {
    private static final String OURS = "programs.deadline.Clauses.";

    private Target start(String... rules) {
        return new Target(this, java(DeadlineTest.CALLS).args("platform").options("control").rules(rules));
    }

    @Test
    public void givesAnyValueOrExceptionAndCountsTheCallsThatItEnds() {
        Target target = start(
                "java.util.regex.Matcher.matches = true timeout 500ms from " + OURS + "matches",
                OURS + "nothing = void timeout 10ms do Calls.note(\"late\")",
                OURS + "whole = 7 timeout 10ms",
                OURS + "wide = arg1 + (long) arg4 timeout 10ms",
                OURS + "fraction = 0.5 timeout 10ms",
                OURS + "echo = arg0 timeout 10ms when arg0 != \"free\" times 2",
                OURS + "failsInTime = \"ended\" timeout 1h",
                OURS + "inner = throw new java.util.concurrent.TimeoutException(\"too slow\") timeout 10ms");
        target.expect("call Clauses.matches", "returned true true []");
        target.expect("call Clauses.everyType", "returned 7 7 0.5 given [late]");
        target.expect("call Clauses.echoes", "returned overwritten timed overwritten []");
        target.expect("call Clauses.failsInTime", "threw java.lang.IllegalArgumentException: its own []");
        target.expect("call Clauses.inner", "threw java.util.concurrent.TimeoutException: too slow []");
        Result result = target.child.finish().expectStatus(0);
        Report report = result.report();
        report.rule(1).expectCounts(2, 1);
        report.rule(6).expectCounts(3, 2).expectState("spent");
        result.expectErrLine("rule 7", "in 1 call(s), none was ended");
    }

    @Test(engines = Engine.AUTO)
    public void deadlinesNestAndNoOtherRuleTakesTheirError() {
        Target target = start(
                OURS + "outer = \"outer ended\" timeout 1s",
                OURS + "inner = \"too patient\" timeout 1h",
                OURS + "inner = \"inner ended\" timeout 10ms",
                OURS + "patientInner = \"patient\" timeout 1h",
                OURS + "patientInner = \"caught\" on throw");
        target.expect("call Clauses.outer", "returned outer ended [inner ended, outer finally]");
        target.status().rule(5).expectFired(0);
    }

    @Test(engines = Engine.AUTO)
    public void endsACallThatAnotherRuleDelays() {
        start(OURS + "failsInTime = proceed delay 1h", OURS + "failsInTime = \"ended\" timeout 10ms")
                .expect("call Clauses.failsInTime", "returned ended []");
    }

    @Test(engines = Engine.AUTO)
    public void endsALoopThatIsNearlyAlwaysInNativeCode() {
        start(OURS + "readAll = \"ended\" timeout 10ms").expect("call Clauses.readsASlowSocket", "returned ended []");
    }

    @Test(engines = Engine.AUTO)
    public void getsPastALoopOfItsOwnClassThatCatchesEverythingInAFewThrows() {
        Target target = new Target(this, java(DeadlineTest.CALLS).args("platform").options("log=debug")
                .rules(OURS + "retries* = \"ended\" timeout 10ms"));
        for (String call : new String[] {"retriesACall", "retriesATake"}) {
            target.expect("call Clauses." + call, "returned ended []");
            String line = target.child.awaitErrLine("was thrown in");
            Check.that(line.matches(".* thrown in \\d times"), line);
        }
    }

    @Test(engines = Engine.AUTO)
    public void aValueThatFailsIsNoError() {
        Target target = start(OURS + "inner = System.getProperty(\"none\").trim() timeout 10ms");
        Check.contains(target.child.ask("call Clauses.inner"), "threw java.lang.IllegalStateException", "timeout");
        target.child.finish().expectErrLine("could not give its value", "NullPointerException");
    }

    @Test(engines = Engine.AUTO)
    public void removalSparesACallUnlessItIsBeingEnded() {
        Target target = start(OURS + "unwindsUntilReleased = \"ended\" timeout 10ms");
        target.expect("begin Clauses.unwindsUntilReleased", "begun");
        target.remove(1);
        target.expect("release", "returned ended []");

        long id = target.add(OURS + "staysInFinally = \"ended\" timeout 10ms");
        target.expect("begin Clauses.staysInFinally", "begun");
        target.remove(id);
        awaitNoThreads(target);
        target.expect("release", "returned real [finally]");
    }

    @Test(engines = Engine.AUTO)
    public void aRuleAtABreakpointOutlastsTheCheckpointsOfItsClass() {
        Target target = start("programs.deadline.Callees.wrapsInterrupt = \"stubbed\"",
                "programs.deadline.Late.callsALoop = \"ended\" timeout 10ms");
        target.expect("call Callees.wrapsInterrupt", "returned stubbed []");
        target.status().rule(1).expectServedBy(How.BREAKPOINT);
        target.expect("call Late.callsALoop", "returned ended []");
        target.expect("call Callees.wrapsInterrupt", "returned stubbed []");
        target.remove(2);
        awaitNoThreads(target);
        target.expect("call Callees.wrapsInterrupt", "returned stubbed []");
        target.status().rule(1).expectCounts(3, 3).expectServedBy(How.BYTECODE);
    }

    /** The last of them takes the checkpoints out. */
    private static void awaitNoThreads(Target target) {
        target.child.awaitCondition("the end of the deadlines' threads", () -> Proc.threads(target.pid, "Name")
                .stream().noneMatch(name -> name.matches("earlyret-(scan|late)")));
    }

    @Test(engines = Engine.AUTO)
    public void reportsOnceWhatItCannotEnd() {
        Target target = start(OURS + "enter = \"ended\" timeout 10ms", OURS + "read = \"ended\" timeout 10ms",
                OURS + "staysInFinally = \"ended\" timeout 10ms");
        leaveRunning(target, "entersAMonitor", "monitor", "returned real []");
        leaveRunning(target, "readsASocket", "native method", "returned read 7 []");
        leaveRunning(target, "staysInFinally", "finally block", "returned real [finally]");
        Result result = target.child.finish().expectStatus(0);
        Check.equal(3, Check.linesWith(result.err, "is left running").size(), "reports");
        result.expectErrLine("    at " + OURS + "enter(Clauses.java:");
        Check.contains(result.report().rule(2).expectCounts(1, 0).json.toString(), "is left running");
    }

    private static void leaveRunning(Target target, String call, String reason, String outcome) {
        target.expect("begin Clauses." + call, "begun");
        Check.contains(target.child.awaitErrLine(reason), "\"worker\" #", "is past its timeout in " + OURS);
        target.expect("release", outcome);
    }

    @Test(engines = Engine.AUTO)
    public void aCallThatIsForcedToReturnLeavesNoDeadlineBehind() {
        Target target = new Target(this, java(DeadlineTest.CALLS).args("platform").options("unstick")
                .rules(OURS + "patientInner = \"ended\" timeout 2s"));
        target.expect("begin Clauses.patientInner", "begun");
        target.ok("unstick", "--skip-finally", OURS + "patientInner = \"forced\"");
        target.expect("await", "returned forced []");
        target.expect("call Clauses.patientInner", "returned ended []");
    }

    @Test(engines = Engine.AUTO)
    public void worksFromTheJavaApi() {
        java("programs.deadline.FromJava").withApi().withoutAgent().run()
                .expectOutLine("true true given 1 1").expectOutLine("takes no", "`timeout`");
    }

    @Test(engines = Engine.AUTO)
    public void refusesWhatHasNoMeaning() {
        Target target = start();
        target.child.ask("call Clauses.failsInTime");
        String[][] refusals = {
            {"proceed timeout 1s", "needs a value"},
            {"\"a\" timeout 0s", "more than zero"},
            {"\"a\" timeout 5", "needs a unit"},
            {"\"a\" timeout 1s on return", "cannot be combined"},
            {"\"a\" delay 1s timeout 1s", "cannot be combined"},
            {"\"a\" timeout 1s do arg0 = \"b\"", "assign"},
        };
        for (String[] each : refusals) {
            Result refused = target.run("add", OURS + "echo = " + each[0]);
            Check.that(refused.status != 0, each[0] + " was taken");
            Check.contains(refused.err, each[1]);
        }
    }
}
