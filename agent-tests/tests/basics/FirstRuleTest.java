package tests.basics;

import harness.Check;
import harness.Child;
import harness.Result;
import harness.Test;
import harness.TestCase;

public final class FirstRuleTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";

    @Test(allModes = true)
    public void changesWhatAMethodReturns() {
        Result result = java(GREETER).rules(GREETER + ".greet = \"forced\"").args("ann", "bob").run();
        result.expectOut("forced", "forced").expectQuiet();
        result.report().rule(1).expectState("armed").expectCounts(2, 2);
        Check.equal(engine().reported(), result.report().engine(), "engine");
    }

    @Test
    public void anAgentWithoutRulesChangesNothing() {
        Child child = java(GREETER).start();
        Check.equal("hello ann", child.ask("ann"), "greeting");
        child.finish().expectStatus(0).expectOut("hello ann").expectQuiet();
    }
}
