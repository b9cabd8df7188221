package tests.api;

import harness.Check;
import harness.Engine;
import harness.Jvm;
import harness.Library;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** {@code @ForceReturn} under JUnit's console launcher, which prints a line with the outcome of each test. */
public final class JunitTest extends TestCase {
    private static final String FAILED = "[X]";

    @Test(engines = {Engine.AUTO, Engine.FORCE}, needs = Library.JUNIT)
    public void armsRulesUnderTheAgent() {
        expectAllPassed(launch("Passing$OnMethods", "Passing$OnAClass").run());
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT)
    public void armsRulesWithOnlyTheJar() {
        expectAllPassed(launch("Passing$OnMethods", "Passing$OnAClass").withoutAgent().run());
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT)
    public void failsWhatNeverFiredAndKeepsOtherOutcomes() {
        Result result = launch("Failing$BadMethods", "Failing$UnusedClassRule").withoutAgent().runExpecting(1)
                .expectOutLine("neverCalls()", FAILED, "Account.enabled = false", "never fired", "never called")
                .expectOutLine("neverMatches()", FAILED, "never fired", "condition")
                .expectOutLine("isRejected()", FAILED)
                .expectOutLine("earlyret.RuleException", "Account.limit")
                .expectOutLine("failsByItself()", FAILED, "its own reason")
                .expectOutLine("isAborted()", "[A]", "not today")
                .expectOutLine("BadMethods", "[OK]")
                .expectOutLine("passes()", "[OK]")
                .expectOutLine("UnusedClassRule", FAILED, "Account.enabled = false", "never fired");
        Check.lacks(result.out, "Suppressed");
    }

    private Jvm launch(String... classes) {
        Jvm launcher = java("org.junit.platform.console.ConsoleLauncher").withApi()
                .classPath(programs("programs.api.junit").jar)
                .flags("-XX:TieredStopAtLevel=1")
                .args("--disable-banner", "--disable-ansi-colors", "--details-theme=ascii");
        for (String name : classes) {
            launcher.args("--select-class", "programs.api.junit." + name);
        }
        return launcher;
    }

    private static void expectAllPassed(Result result) {
        result.expectOutLine(" 8 tests successful").expectQuiet();
    }
}
