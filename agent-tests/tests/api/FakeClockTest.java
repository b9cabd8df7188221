package tests.api;

import harness.Engine;
import harness.Jvm;
import harness.Test;
import harness.TestCase;

public final class FakeClockTest extends TestCase {
    @Test(engines = Engine.AUTO)
    public void movesTheClockWithOnlyTheJar() {
        expectMoves(java("programs.api.Clocks").withoutAgent());
    }

    @Test(engines = Engine.AUTO)
    public void bringsBackTheClockOfTheOptions() {
        expectMoves(java("programs.api.Clocks").options("clock=frozen:2040-01-01T00:00:00Z"));
    }

    @Test(engines = Engine.AUTO)
    public void warnsOfAReferenceThatItCannotReach() {
        java("programs.api.ClockReference").withApi().withoutAgent().run().expectOut("false 0 0")
                .expectErrLine("warning", "ClockReference.main", "System::currentTimeMillis", "lambda");
    }

    private static void expectMoves(Jvm jvm) {
        jvm.withApi().run()
                .expectOutLine("none open:", "IllegalStateException", "FakeClock.at")
                .expectOutLine("frozen: 2031-01-01T00:00:00Z 2031-01-01T00:00:00Z 2031-01-01T00:00:00Z")
                .expectOutLine("real readings when hot: 0")
                .expectOutLine("advanced: 2031-01-02T00:00:00Z 2031-01-02T00:00:00Z true")
                .expectOutLine("back: 2031-01-01T23:59:59.999Z")
                .expectOutLine("set: 1969-12-31T23:59:59.999Z")
                .expectOutLine("nested: 2033-01-01T00:00:00Z 2031-01-01T01:00:00Z")
                .expectOutLine("running: 2031-02-01 9000-01-01 9000")
                .expectOutLine("bad spec:", "RuleException", "2031-02-30", "no such day")
                .expectOutLine("too far:", "IllegalArgumentException", "9999")
                .expectOutLine("advanced too far:", "IllegalArgumentException", "2031-01-01T00:00:00Z")
                .expectOutLine("closed:", "IllegalStateException", "closed")
                .expectOutLine("restored: 0")
                .expectQuiet();
    }
}
