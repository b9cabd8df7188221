package tests.sites;

import static harness.How.BREAKPOINT;
import static harness.How.BYTECODE;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Jdk;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** Under {@code auto}, a class moves from breakpoints to prologues once a method of it is hot. */
public final class PromotionTest extends TestCase {
    private static final String CALLER = "programs.sites.Caller";
    private static final String FIRST = CALLER + ".First.value = 1";
    private static final String SECOND = CALLER + ".Second.value = 1";

    private Child child;

    @Test(engines = Engine.AUTO)
    public void aThousandCallsMoveTheWholeClassAndNoOther() {
        start(FIRST, CALLER + ".First.other = 1", SECOND, CALLER + ".Job.work = 1");
        call("second", 999);
        call("lambda", 3000);
        call("other", 1);
        call("first", 1000);
        // Any move that the earlier calls asked for would have come before this one.
        awaitPrologue(1);
        call("first", 500);
        call("other", 1);
        Report report = finish();
        report.rule(1).expectSite("First.value", BYTECODE, 1500, 1500);
        report.rule(2).expectSite("First.other", BYTECODE, 2, 2);
        report.rule(3).expectSite("Second.value", BREAKPOINT, 999, 999);
        report.rule(4).expectSite("Lambda", BREAKPOINT, 3000, 3000);
    }

    @Test(engines = Engine.AUTO)
    public void clausesKeepTheirCountAcrossTheMove() {
        start(FIRST + " after 100 every 7 times 300");
        Check.equal("157", child.ask("first 1203"), "calls forced before the move");
        awaitPrologue(1);
        Check.equal("0", child.ask("first 2"), "calls forced short of the next seventh");
        Check.equal("1", child.ask("first 1"), "calls forced at the next seventh");
        Check.equal("142", child.ask("first 3000"), "calls forced after that");
        finish().rule(1).expectState("spent").expectFired(300);
    }

    /** On JDK 8 and 11, a breakpoint in a class that has been retransformed can crash the JVM. */
    @Test(engines = Engine.AUTO)
    public void theNextRuleStartsOnABreakpointAgainFromJdk17() {
        start(FIRST);
        call("first", 1500);
        awaitPrologue(1);
        earlyret("remove", child.pid(), "1").run().expectStatus(0);
        Check.equal("0", child.ask("first 5"), "calls forced with no rule");
        earlyret("add", child.pid(), FIRST).run().expectStatus(0);
        call("first", 5);
        finish().rule(2).expectSite("First.value", Jdk.VERSION >= 17 ? BREAKPOINT : BYTECODE, 5, 5);
    }

    @Test(engines = Engine.FORCE)
    public void forceNeverMoves() {
        start(FIRST);
        call("first", 50_000);
        finish().rule(1).expectSite("First.value", BREAKPOINT, 50_000, 50_000);
    }

    private void start(String... rules) {
        child = java(CALLER).options("control").rules(rules).start();
    }

    /** Expects every call to be forced. */
    private void call(String name, int times) {
        Check.equal(String.valueOf(times), child.ask(name + " " + times), "forced calls of " + name);
    }

    private void awaitPrologue(int rule) {
        awaitStatus(child, "a prologue for rule " + rule, status -> status.rule(rule).isServedBy(BYTECODE));
    }

    private Report finish() {
        Result result = child.finish().expectStatus(0);
        Check.lacks(result.err, "earlyret: warning:", "earlyret: error:");
        return result.report();
    }
}
