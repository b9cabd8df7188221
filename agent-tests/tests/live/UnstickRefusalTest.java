package tests.live;

import static tests.live.Target.POOL;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Test;
import harness.TestCase;

/** What {@code unstick} will not do. After each refusal the call, once released, ends as if nobody had asked. */
public final class UnstickRefusalTest extends TestCase {
    private static final String SPIN = "programs.live.Busy.spin";
    private static final String UNTOUCHED = "returned real []";

    @Test(engines = Engine.AUTO)
    public void refusesWhatIsUnsafeOnAPlatformThread() {
        Target target = pool();
        refuseWhatIsUnsafe(target, "worker");
        expectRefusal(target, "worker", "Hopeless.socketRead", "native");
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void refusesWhatIsUnsafeOnAVirtualThread() {
        refuseWhatIsUnsafe(pool(), "virtual");
    }

    @Test(engines = Engine.AUTO)
    public void refusesMistakes() {
        Target target = pool();
        Check.contains(target.refused("unstick", SPIN + " = null"), "no thread", "Busy.spin");
        target.enter("worker", "Busy.spin");
        Check.contains(target.refused("unstick", SPIN + " = = null"), "^");
        Check.contains(target.refused("unstick", SPIN + " = 7"), "Busy.spin", "String");
        Check.contains(target.refused("unstick", SPIN + " = proceed"), "proceed");
        Check.contains(target.refused("unstick", SPIN + " = null times 2"), "times");
        Check.contains(target.refused("unstick", SPIN + "n = null"), "did you mean " + SPIN);
        Check.contains(target.refused("unstick", SPIN + " = java.lang.System.getProperty(\"\")"), "IllegalArgument");
        Check.contains(target.refused("unstick", "--thread", "nobody", SPIN + " = null"), "nobody");
        target.run("unstick", "--timeout", "soon", SPIN + " = null").expectStatus(2);
        target.expect("release worker", UNTOUCHED);
    }

    @Test(engines = Engine.AUTO)
    public void listsSeveralCandidatesAndFreesOnlyTheChosenOne() {
        Target target = pool();
        String rule = "programs.live.Blocked.park = \"freed\"";
        target.enter("first-worker", "Blocked.park");
        target.enter("second-worker", "Blocked.park");
        Check.contains(target.refused("unstick", rule), "first-worker", "second-worker", "--thread");

        Check.equal("second-worker", target.json("unstick", "--thread", "sec*", rule).get("thread").string(), "thread");
        target.expect("outcome second-worker", "returned freed []");
        target.ok("unstick", "programs.live.Blocked.park = \"at last\"");
        target.expect("outcome first-worker", "returned at last []");
    }

    @Test(engines = Engine.AUTO)
    public void neverCutsAFinallyBlockShortNorLetsItsOwnErrorOut() {
        Target target = pool();
        String call = "Guarded.stuckAgainInFinally";
        String rule = "programs.live." + call + " = \"freed\"";
        target.enter("worker", call);
        Check.contains(target.refused("unstick", "--timeout", "1s", rule), "--skip-finally", "cannot be taken back");
        Check.contains(target.refused("unstick", rule), "earlier unstick");
        target.expect("release worker", "returned freed [own]");
        Check.contains(target.child.awaitErrLine("freed thread"), "change:", "uid=");

        target.enter("worker", call);
        target.refused("unstick", "--timeout", "1s", rule);
        target.ok("unstick", "--skip-finally", rule);
        target.expect("outcome worker", "returned freed []");
    }

    @Test(engines = Engine.AUTO)
    public void leavesACallThatIsStuckInFinallyAndStopsTryingWhenItsClientGoes() {
        Target target = pool();
        String rule = "programs.live.Guarded.stuckInFinally = \"freed\"";
        target.enter("worker", "Guarded.stuckInFinally");
        Child client = earlyret("unstick", target.pid, "--timeout", "1h", rule).start();
        while (!target.refused("unstick", "--timeout", "1ms", rule).contains("another unstick")) {
            client = client.isAlive() ? client : earlyret("unstick", target.pid, "--timeout", "1h", rule).start();
        }
        signal(client, "TERM");
        String refusal;
        do {
            refusal = target.refused("unstick", "--timeout", "2s", rule);
        } while (refusal.contains("another unstick"));
        Check.contains(refusal, "finally", "Guarded.stuckInFinally", "--skip-finally");
        target.expect("release worker", "returned real [own]");
    }

    @Test(engines = Engine.AUTO)
    public void needsItsOption() {
        Target target = new Target(this, java(POOL).options("control"));
        target.enter("worker", "Busy.spin");
        Check.contains(target.refused("unstick", SPIN + " = null"), "unstick", "start");
        target.expect("release worker", UNTOUCHED);
    }

    private Target pool() {
        return new Target(this, java(POOL).options("unstick"));
    }

    private static void refuseWhatIsUnsafe(Target target, String thread) {
        expectRefusal(target, thread, "Hopeless.monitorEntry", "monitor");
        expectRefusal(target, thread, "Hopeless.reentrantLock", "lock");
        expectRefusal(target, thread, "Hopeless.classInitialiser", "SlowToInitialise");
        // It swallows every throwable, so this one is a time-out, which must leave nothing armed.
        expectRefusal(target, thread, "Guarded.stubborn", "--skip-finally");
    }

    private static void expectRefusal(Target target, String thread, String call, String reason) {
        target.enter(thread, call);
        String message = target.refused("unstick", "--timeout", "500ms", "programs.live." + call + " = \"freed\"");
        Check.contains(message.replace(call, ""), reason);
        Check.equal(UNTOUCHED, target.child.ask("release " + thread), call);
    }
}
