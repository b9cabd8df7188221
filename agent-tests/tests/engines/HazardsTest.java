package tests.engines;

import harness.Cases;
import harness.Check;
import harness.Engine;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;

/** Where a careless agent would hang the program, throw into it, or miss a call without a word. */
public final class HazardsTest extends TestCase {
    private static final String HAZARDS = "programs.hazards.Hazards";

    private final Cases cases = new Cases(HAZARDS);

    @Test(timeoutSeconds = 30)
    public void armingDoesNotWaitForALoadersLock() {
        cases.rule("~.Late.text = java.lang.String.valueOf(7)").gives("loaderLocked", "7");
        cases.runOn(java(HAZARDS)).expectQuiet();
    }

    @Test
    public void aClassLinkedOnANearlyFullStackIsArmed() {
        Result result = java(HAZARDS).rules(HAZARDS + ".Late.text = \"forced\"").args("almostOutOfStack", "late").run();
        // The call on the full stack may be spoilt, but not the one after it.
        result.expectOutLine("late: forced").report().rule(1).expectState("armed");
        Check.lacks(result.err, "never fired");
    }

    @Test(maxJdk = 21)
    public void rulesWorkUnderASecurityManager() {
        cases.rule("~.Late.text = \"forced\"").gives("late", "forced");
        cases.rule("~.label = sun.security.util.Debug.toHexString(java.math.BigInteger.TEN)").gives("label", "    0a");
        Path policy = file("probes.policy", "grant { permission java.lang.reflect.ReflectPermission \"*\"; };");
        cases.runOn(java(HAZARDS).flags("-Djava.security.manager", "-Djava.security.policy=" + policy));
    }

    @Test(engines = Engine.AUTO)
    public void aKeywordThatIsAlsoAConstantIsAmbiguous() {
        cases.rule("~.mode = DEFAULT").rejected("`DEFAULT`", "`default`");
        cases.rule("~.modes = [NULL]").rejected("`NULL`", "`null`");
        cases.rule("~.mode = ~.Mode.DEFAULT");
        cases.rule("~.label = DEFAULT").gives("keywords", "[DEFAULT, null]");
        cases.runOn(java(HAZARDS));
    }

    @Test
    public void anOverloadIsNotMistakenForASuperCall() {
        cases.rule("~.Base.size = 7 after 1").gives("overloadBesideSuper", "7").counts(2, 1);
        cases.runOn(java(HAZARDS)).expectErrLine("Derived.size(int) calls", "meet the rule twice");
    }

    @Test(maxJdk = 17)
    public void aDelayLetsThreadStopThrough() {
        cases.rule("~.slow = \"forced\" delay 1m").gives("stoppedInADelay", "java.lang.ThreadDeath");
        cases.runOn(java(HAZARDS)).expectQuiet();
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void whatRunsWhileAVirtualThreadMountsIsRefused() {
        earlyret("check", "-e", "java.lang.Thread.isInterrupted = false", "-e", "java.lang.VirtualThread.mount = void")
                .run().expectStatus(1).expectErrLine("isInterrupted", "carrier").expectErrLine("mount", "carrier");
    }
}
