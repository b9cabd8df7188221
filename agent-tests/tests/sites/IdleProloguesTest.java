package tests.sites;

import static harness.How.BREAKPOINT;
import static harness.How.BYTECODE;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Jdk;
import harness.Jvm;
import harness.Report;
import harness.Test;
import harness.TestCase;

/** A stub from Java leaves its prologue for the next one, and no later rule can tell. */
public final class IdleProloguesTest extends TestCase {
    private static final String PROGRAM = "programs.sites.Restubbing";
    private static final String FIRST = PROGRAM + ".Prices.first";

    private Child child;

    @Test(engines = Engine.AUTO)
    public void onlyAMethodsFirstStubRetransformsItsClass() {
        child = program().withoutAgent().start();
        expect("inTurns", "40 forced, 40 real");
        expect("retransformations", "2");
        expect("unloads", "true");
        child.finish().expectStatus(0).expectQuiet();
    }

    @Test(engines = {Engine.AUTO, Engine.PATCH})
    public void anyOtherRuleIsStillTakenOut() {
        child = program().options("control").start();
        expect("wildcard", "7 1 1");
        expect("retransformations", "2");
        expect("exit", "7 1 1");
        expect("retransformations", "4");
        expect("stubFirst", "7 1 1");
        earlyret("add", child.pid(), FIRST + " = 8 when arg0 == 1").run().expectStatus(0);
        expect("first", "8");
        expect("retransformations", "5");
        earlyret("remove", child.pid(), "4").run().expectStatus(0);
        expect("first", "1");
        expect("retransformations", "6");
        Check.lacks(child.finish().expectStatus(0).err, "earlyret: warning:", "earlyret: error:");
    }

    @Test
    public void laterRulesAreServedAsIfNoneWereThere() {
        child = program().options("control").start();
        expect("stubFirst", "7 1 1");
        earlyret("add", child.pid(), FIRST + " = 8 after 1").run().expectStatus(0);
        expect("first", "1");
        expect("first", "8");
        expect("loopAfterPrologue", "0 1 0");
        expect("exitOfAMethodThatOnlyThrows", "no call of the method returned");
        Report report = child.finish().expectStatus(0).report();
        boolean hasBreakpoint = engine() == Engine.FORCE || engine() == Engine.AUTO && Jdk.VERSION >= 17;
        report.rule(2).expectSite("Prices.first", hasBreakpoint ? BREAKPOINT : BYTECODE, 2, 1);
    }

    private Jvm program() {
        Jvm jvm = java(PROGRAM).withApi();
        return Jdk.VERSION > 8 ? jvm.flags("--add-opens=java.base/java.lang=ALL-UNNAMED") : jvm;
    }

    private void expect(String command, String answer) {
        Check.equal(answer, child.ask(command), command);
    }
}
