package tests.live;

import static tests.live.Target.SERVICE;

import harness.Check;
import harness.Engine;
import harness.Test;
import harness.TestCase;
import java.util.Collections;

/** {@code attach}, and what it refuses. */
public final class AttachTest extends TestCase {
    private static final String SEVEN = SERVICE + ".number = 7";
    /** Above the largest pid that Linux can hand out. */
    private static final String NO_SUCH_PID = "4194305";

    @Test(engines = Engine.AUTO, allModes = true)
    public void loadsTheAgentIntoARunningJvmAlsoTwice() {
        Target target = bare("-Xbatch");
        target.expect("heat", "100000");
        target.ok("attach");
        long id = target.add(SEVEN);
        target.expect("heat", "700000");

        target.ok("attach");
        target.expect("number", "7");
        Check.equal("patch", target.status().engine(), "engine");
        target.status().rule(id).expectCounts(100_001, 100_001);
        target.ok("threads").expectOutLine("Service.main");
        Check.contains(target.refused("unstick", SERVICE + ".main = void"), "unstick", "start");

        target.remove(id);
        target.expect("number", "1");
        target.child.finish().expectStatus(0).expectOut("ready", "100000", "700000", "7", "1");
    }

    @Test
    public void opensControlInAJvmThatHasTheAgentWithoutIt() {
        Target target = new Target(this, java(SERVICE).rules(SEVEN));
        target.expect("number", "7");
        target.ok("attach");
        Check.equal(engine().reported(), target.status().engine(), "engine");
        target.status().rule(1).expectCounts(1, 1);
        target.remove(1);
        target.expect("number", "1");
    }

    /** Under -Xrs the signal that usually starts the attach listener would end the JVM. */
    @Test(engines = Engine.AUTO)
    public void attachesToAJvmThatHandlesNoSignals() {
        Target target = bare("-Xrs");
        target.ok("attach");
        target.add(SEVEN);
        target.expect("number", "7");
    }

    @Test(engines = Engine.AUTO)
    public void saysWhenAttachingIsDisabled() {
        expectRefusal("DisableAttachMechanism", bare("-XX:+DisableAttachMechanism"));
        expectRefusal("DisableAttachMechanism", bare("-XX:+DisableAttachMechanism", "-Xrs"));
    }

    @Test(engines = Engine.AUTO, minJdk = 11)
    public void saysWhenLoadingAgentsIsDisabled() {
        expectRefusal("EnableDynamicAgentLoading", bare("-XX:-EnableDynamicAgentLoading"));
    }

    @Test(engines = Engine.AUTO)
    public void neverSignalsAProcessThatIsNotAJvm() {
        Target target = new Target(this, command("sh", "-c", "echo ready; exec cat").start());
        Check.contains(target.refused("attach"), target.pid, "not a", "JVM");
        target.expect("alive", "alive");
        // A child of a JVM may start with SIGQUIT blocked, and would then survive it.
        Check.equal(0, Long.parseLong(Proc.status(target.pid, "ShdPnd"), 16), "pending signals");
        target.child.finish().expectStatus(0);

        earlyret("attach", NO_SUCH_PID).run().expectStatus(1).expectErrLine(NO_SUCH_PID);
    }

    @Test(engines = Engine.AUTO)
    public void takesAPathOf1024BytesAndRefusesALongerOne() {
        Target target = bare();
        int belowCache = agentLibrary().toString().length() - agentLibrary().toString().lastIndexOf("/earlyret/");
        String deep = directory() + String.join("", Collections.nCopies(512, "/x"));
        String fitting = deep.substring(0, 1024 - belowCache - 1) + "y";
        earlyret("attach", target.pid).env("XDG_CACHE_HOME", fitting + "y").run()
                .expectRefusal("1025 bytes", "1,024", "XDG_CACHE_HOME");
        earlyret("attach", target.pid).env("XDG_CACHE_HOME", fitting).run().expectStatus(0);
        target.child.finish().expectStatus(0).expectOut("ready");
    }

    private Target bare(String... flags) {
        return new Target(this, java(SERVICE).withoutAgent().flags(flags));
    }

    /** The program goes on, with no thread dump in its output. */
    private static void expectRefusal(String flag, Target target) {
        Check.contains(target.refused("attach"), flag);
        target.expect("number", "1");
        target.child.finish().expectStatus(0).expectOut("ready", "1");
    }
}
