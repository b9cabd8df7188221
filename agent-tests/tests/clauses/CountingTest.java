package tests.clauses;

import harness.Cases;
import harness.Check;
import harness.Child;
import harness.Result;
import harness.Test;
import harness.TestCase;

public final class CountingTest extends TestCase {
    private static final String COUNTING = "programs.clauses.Counting";

    private final Cases cases = new Cases(COUNTING);

    @Test(allModes = true)
    public void picksExactlyTheCallsAskedFor() {
        oneRule();
        severalRules();
        methodsThatOpenWithALoop();
        eightThreads();
        cases.runOn(java(COUNTING));
    }

    @Test
    public void aSeedMakesChanceRepeatable() {
        Result first = toss(7);
        Check.equal(first.out, toss(7).out, "tosses under the same seed");
        Check.that(!first.out.equals(toss(8).out), "two seeds gave the same tosses");
        long fired = first.report().rule(1).fired();
        Check.equal(first.out.chars().filter(c -> c == '1').count(), fired, "fired");
        Check.that(fired > 170 && fired < 330, fired + " of 1000 calls fired at chance 0.25");
    }

    @Test
    public void spentAndExpiredRulesAreDisarmed() {
        String greeter = "programs.basics.Greeter";
        Child child = java(greeter).options("log=debug").rules(greeter + ".greet = \"forced\" times 1").start();
        Check.equal("forced", child.ask("ann"), "first call");
        Check.contains(child.awaitErrLine("disarmed"), "Greeter.greet");
        Check.equal("hello bob", child.ask("bob"), "second call");
        child.finish().expectStatus(0).report().rule(1).expectState("spent").expectCounts(1, 1);

        child = java(greeter).options("log=debug").rules(greeter + ".greet = \"forced\" for 1500ms").start();
        Check.contains(child.awaitErrLine("disarmed"), "Greeter.greet");
        Check.equal("hello ann", child.ask("ann"), "call after expiry");
        child.finish().expectStatus(0).report().rule(1).expectState("expired").expectCounts(0, 0);
    }

    private void oneRule() {
        rule("after = 1 after 2").gives("after", "[0, 0, 1, 1]").counts(4, 2).state("armed");
        rule("every = 1 every 3").gives("every", "[0, 0, 1, 0, 0, 1, 0]").counts(7, 2);
        rule("times = 1 times 2").gives("times", "[1, 1, 0, 0]").counts(2, 2).state("spent");
        rule("combined = 1 times 2 every 3 after 2").gives("combined", "[0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0]");
        rule("matching = 1 when call > 3 after 1 every 2").gives("matching", "[0, 0, 0, 0, 0, 1, 0]").counts(7, 1);
        rule("never = 1 chance 0").gives("never", "[0, 0, 0]").counts(3, 0);
        rule("always = 1 chance 1").gives("always", "[1, 1, 1]");
    }

    private void severalRules() {
        rule("sequence = 1 times 1").state("spent");
        rule("sequence = 2 times 2").gives("sequence", "[1, 2, 2, 0]").fired(2);
        rule("shadowed = 1 when call == 2").counts(3, 1);
        rule("shadowed = 2").gives("shadowed", "[2, 1, 2]").counts(3, 2);
    }

    private void methodsThatOpenWithALoop() {
        rule("opensWithDo = 1 times 1 after 1").gives("opensWithDo", "[0, 1, 0]").counts(2, 1);
        rule("opensWithWhile = 1 every 2").gives("opensWithWhile", "[0, 1, 0]").counts(3, 1);
        rule("countsDown = 1 when turns == 2").gives("countsDown", "[0, 1]").counts(2, 1);
        rule("recursesInLoop = proceed").gives("recursesInLoop", "0").counts(4, 4);
    }

    private void eightThreads() {
        rule("contendedAlways = 1").gives("contendedAlways", "20000").counts(20_000, 20_000);
        rule("contendedTimes = 1 after 5000 times 7001").gives("contendedTimes", "7001").fired(7001);
        rule("contendedEvery = 1 after 100 every 7").gives("contendedEvery", "2842").counts(20_000, 2842);
        rule("contendedSequence = 1 times 5000").fired(5000);
        rule("contendedSequence = 10000 times 5000").gives("contendedSequence", "50005000").fired(5000);
    }

    private Cases.Rule rule(String text) {
        return cases.rule("~.Targets." + text);
    }

    private Result toss(int seed) {
        return java(COUNTING).options("seed=" + seed).rules(COUNTING + ".Targets.coin = 1 chance 0.25")
                .args("coin").run();
    }
}
