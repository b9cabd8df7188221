package tests.options;

import harness.Jvm;
import harness.Test;
import harness.TestCase;

public final class StrictTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";
    private static final String FIRES = GREETER + ".greet = \"forced\"";
    private static final String IDLE = GREETER + ".neverCalled = 2";

    @Test
    public void aRejectedRuleEndsTheProgramAtOnce() {
        exits("0", GREETER + ".greet = 7").runExpecting(3).expectOut()
                .expectErrLine("earlyret: error:", "Greeter.greet", "String");
    }

    @Test
    public void aRuleThatNeverFiredFailsTheProgramAtExit() {
        exits("0", FIRES, IDLE).runExpecting(3).expectOut("forced").expectErrLine("neverCalled", "never fired")
                .report().rule(1).expectFired(1);
        java(GREETER).options("strict").rules(IDLE).args("ann").runExpecting(3).expectOut("hello ann");
    }

    @Test
    public void theProgramKeepsItsStatusIfEveryRuleFired() {
        exits("0", FIRES).run().expectOut("forced").expectQuiet();
        exits("5", FIRES).runExpecting(5).expectQuiet();
    }

    private Jvm exits(String status, String... rules) {
        return java("programs.basics.Exits").options("strict").rules(rules).args(status);
    }
}
