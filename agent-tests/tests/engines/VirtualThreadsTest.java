package tests.engines;

import harness.Cases;
import harness.Engine;
import harness.Test;
import harness.TestCase;

public final class VirtualThreadsTest extends TestCase {
    private static final String VIRTUAL = "programs.virtual.Virtual";

    private final Cases cases = new Cases(VIRTUAL);

    @Test(minJdk = 21, allModes = true)
    public void rulesFireAndCountAsOnPlatformThreads() {
        cases.rule("~.plain = 1").counts(250, 250);
        cases.rule("~.locked = 10").gives("manyThreads", "2200");
        cases.rule("~.slowlyBuilt = ~.buildSlowly()").gives("sharedCarriers", "100");
        cases.rule("~.named = 1 thread \"request-*\"").gives("names", "[1, 0]");
        cases.runOn(java(VIRTUAL)).expectQuiet();
    }

    @Test(minJdk = 21, engines = Engine.PATCH)
    public void aDelayLetsGoOfTheCarrier() {
        cases.rule("~.delayed = 1 delay 1h").gives("runsDuringDelay", "[true, 1]");
        cases.runOn(java(VIRTUAL).flags(
                "-Djdk.virtualThreadScheduler.parallelism=1", "-Djdk.virtualThreadScheduler.maxPoolSize=1"));
    }

    @Test(minJdk = 21, engines = {Engine.AUTO, Engine.PATCH})
    public void soDoesAValueOrAConditionThatBlocks() {
        cases.rule("~.waitsForValue = ~.meetOthers(arg0)").gives("blockedValues", "600").counts(600, 600);
        cases.rule("~.waitsToLook = 3 when arg0 contains 6").counts(600, 0);
        cases.rule("~.waitsToLook = 1 when arg0 contains 5").gives("blockedConditions", "600").counts(600, 600);
        cases.runOn(java(VIRTUAL).options("log=error").flags("-Djdk.virtualThreadScheduler.parallelism=4"))
                .expectQuiet();
    }

    @Test(minJdk = 21)
    public void aHiddenClassFiresOrIsReported() {
        Cases.Rule rule = cases.rule("~.Secret.getAsInt = 1");
        if (engine() != Engine.PATCH) {
            rule.gives("hiddenClass", "1");
        } else {
            rule.gives("hiddenClass", "0").skips("Template", "hidden");
        }
        cases.runOn(java(VIRTUAL));
    }
}
