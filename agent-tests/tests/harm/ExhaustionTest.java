package tests.harm;

import harness.Cases;
import harness.Test;
import harness.TestCase;

/** A first call with no stack or heap left spoils neither the rule nor a JDK class that the program needs. */
public final class ExhaustionTest extends TestCase {
    private static final String EXHAUSTION = "programs.harm.Exhaustion";

    @Test
    public void aFullStackSpoilsOneCallAtMost() {
        expectRecovery("onAFullStack", "-Xss256k");
    }

    @Test
    public void aFullHeapSpoilsOneCallAtMost() {
        expectRecovery("onAFullHeap", "-Xmx16m", "-XX:+UseSerialGC");
    }

    private void expectRecovery(String probe, String... flags) {
        Cases cases = new Cases(EXHAUSTION);
        cases.rule("~.thrower = throw new IllegalStateException()").state("armed");
        cases.rule("~.constant = \"forced\"").state("armed");
        cases.rule("~.built = [arg0, 2]").state("armed");
        cases.rule("~.tested = \"chosen\" when arg0 matches \"a*\" thread \"main\" from ~.call").state("armed");
        cases.probe(probe, "survived");
        cases.probe("laterCalls", "[thrown, forced, [1000L, 2L], chosen]");
        cases.probe("ownStackTrace", "ownStackTrace");
        cases.runOn(java(EXHAUSTION).flags(flags));
    }
}
