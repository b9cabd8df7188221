package tests.live;

import static tests.live.Target.POOL;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Test;
import harness.TestCase;

/** Calls that end, threads that die, and classes that change while {@code unstick} is at work. */
public final class UnstickRaceTest extends TestCase {
    private static final String INCIDENT = "programs.live.Incident";

    @Test(engines = Engine.AUTO)
    public void neverEndsTheNextCallOfTheSameMethod() {
        Target target = new Target(this, java(POOL).options("unstick"));
        for (String call : new String[] {"Incident.twice", "Incident.twiceAndDeep"}) {
            target.enter("worker", call);
            Check.contains(target.refused("unstick", INCIDENT + ".attempt = " + INCIDENT + ".lateValue()"), "itself");
            target.expect("release worker", "returned first real []");
        }
    }

    @Test(engines = Engine.PATCH)
    public void followsACallWhoseClassIsRetransformed() {
        Target target = new Target(this, java(POOL).options("unstick"));
        String attempt = INCIDENT + ".attempt";
        target.enter("worker", "Incident.parksInAttempt");
        Child unstick = earlyret("unstick", target.pid, attempt + " = " + INCIDENT + ".gatedValue()").start();
        target.expect("await-value", "waiting");
        target.remove(target.add(attempt + " = proceed"));
        target.expect("open-gate", "open");
        unstick.awaitExit().expectStatus(0);
        target.expect("outcome worker", "returned freed []");

        long rule = target.add(attempt + " = proceed");
        target.enter("worker", "Incident.parksInAttempt");
        target.remove(rule);
        target.remove(target.add(attempt + " = proceed"));
        target.ok("unstick", attempt + " = \"freed\"");
        target.expect("outcome worker", "returned freed []");
    }

    @Test(engines = Engine.AUTO)
    public void aTimeOutLeavesNothingArmed() {
        Target target = new Target(this,
                java(POOL).options("unstick").flags("-XX:+PrintCompilation", "-XX:+DisplayVMOutputToStderr"));
        target.enter("worker", "Incident.outlastsTheTimeOut");
        target.refused("unstick", "--timeout", "100ms", INCIDENT + ".outlastsTheTimeOut = null");
        target.expect("release worker", "returned real []");
        target.child.awaitErrLine("Incident::turnsHot");

        target.enter("worker", "Incident.dropsALateInterrupt");
        String refusal = target.refused("unstick", INCIDENT + ".dropsALateInterrupt = null");
        Check.contains(refusal, "\"holder\" #", "cannot be taken back");
        target.expect("release worker", "threw java.lang.IllegalStateException: its own [dropped]");
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void seesACompiledCallOfAVirtualThreadThatUnmounts() {
        Target target = new Target(this, java(POOL).options("unstick").flags("-Xbatch", "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=dontinline,programs.live.Incident::*"));
        target.enter("virtual", "Incident.compiledCaller");
        target.ok("unstick", INCIDENT + ".callsAndActs = \"freed\"");
        target.expect("outcome virtual", "returned freed []");
    }

    @Test(engines = Engine.AUTO)
    public void nothingEscapesFromPlatformThreads() {
        expectNoFaults("worker");
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void nothingEscapesFromVirtualThreads() {
        expectNoFaults("virtual");
    }

    private void expectNoFaults(String threads) {
        java("programs.live.Races").withApi().options("unstick").args(threads, "8", "waits", "parks", "lastAct").run()
                .expectOut("waits {}", "parks {}", "lastAct {}");
    }
}
