package tests.live;

import static tests.live.Target.POOL;

import harness.Check;
import harness.Engine;
import harness.Jvm;
import harness.Test;
import harness.TestCase;

/** What {@code unstick} frees. One thread takes every case in turn, so each also shows that it went on serving. */
public final class UnstickTest extends TestCase {
    private static final String OURS = "programs.live.";
    private static final String THROW = "throw new java.lang.IllegalStateException(\"freed\")";
    private static final String THREW = "threw java.lang.IllegalStateException: freed";

    private Target target;
    private String thread;

    @Test(allModes = true)
    public void freesAPlatformThread() {
        freeEverything("worker", java(POOL));
    }

    @Test(minJdk = 21)
    public void freesAVirtualThread() {
        freeEverything("virtual", java(POOL));
    }

    @Test(engines = Engine.AUTO)
    public void freesAPlatformThreadBesideADebugger() {
        freeEverything("worker", java(POOL).flags(Target.JDWP));
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void freesAVirtualThreadBesideADebugger() {
        freeEverything("virtual", java(POOL).flagsAfterAgent(Target.JDWP));
    }

    private void freeEverything(String threadName, Jvm jvm) {
        thread = threadName;
        target = new Target(this, jvm.flags("-Xbatch").options("unstick", "log=info"));
        freeBusyCalls();
        freeBlockedCalls();
        returnEveryType();
        passHandlersAndLocks();

        target.enter(thread, "Busy.spin");
        target.expect("release " + thread, "returned real []");
        Check.lineWith(target.child.finish().expectStatus(0).err, "earlyret: info:", "Matcher.matches", thread);
    }

    private void freeBusyCalls() {
        free("Busy.matches", "returned true []", "java.util.regex.Matcher.matches = true");
        free("Busy.find", "returned true []", "java.util.regex.Matcher.find = true");
        free("Busy.matches", THREW + " []", "java.util.regex.Matcher.matches = " + THROW);
        free("Busy.compiledLoop", "returned 5000000000 []", OURS + "Busy.churn = 5000000000");
        // Each frame of the descent adds one, so only the outermost gives 7.
        free("Busy.recursion", "returned 7 []", OURS + "Busy.descend = 7");
        free("Busy.recursion", "returned 2007 []", OURS + "Busy.fibonacci = 7");
        force("Busy.deepSleep", "7", "returned 7 [top, bottom]");
        long stub = target.add(OURS + "Busy.label = \"stubbed\"");
        force("Busy.deepSleep", THROW, THREW + " [stubbed, bottom]");
        target.remove(stub);
        force("Busy.hugePower", "-1", "returned -1 []");
        force("Busy.withFlagSet", "\"freed\"", "returned freed, interrupted []");
        free("Busy.withArguments", "returned given []", OURS + "Busy.echo = arg0");
        free("Busy.overridden", "returned got freed []", "java.util.function.Supplier.get = \"freed\"");
        force("Busy.emptyLoop", "\"freed\"", "returned freed []");
        force("Busy.emptyLoop", OURS + "Incident.slowValue()", "returned freed []");
    }

    private void freeBlockedCalls() {
        for (String call : new String[] {"sleep", "sleepAgainWhenInterrupted", "await", "park", "take"}) {
            force("Blocked." + call, "\"freed\"", "returned freed []");
        }
        for (String call : new String[] {"napThenAct", "catchOwnInterrupt", "setFlagAgain", "backOff"}) {
            force("Blocked." + call, "\"freed\"", "returned freed []");
        }
        force("Blocked.catchOwnInterrupt", THROW, THREW + " []");
        free("Blocked.take", "returned freed []", "--skip-finally", OURS + "Blocked.take = \"freed\"");
        long delay = target.add(OURS + "Blocked.quick = proceed delay 1h");
        force("Blocked.delayed", "\"freed\"", "returned freed []");
        free("Blocked.delayed", "returned real freed []", OURS + "Blocked.quick = \"freed\"");
        target.enter(thread, "Blocked.delayed");
        target.remove(delay);
        target.expect("outcome " + thread, "returned real quick []");
        force("Blocked.sleep", THROW, THREW + " []");
        force("Blocked.park", THROW, THREW + " []");
        free("Blocked.take", "returned took freed []", "java.util.concurrent.ArrayBlockingQueue.take = \"freed\"");
    }

    private void returnEveryType() {
        force("Typed.aBoolean", "true", "returned true []");
        force("Typed.aByte", "-128", "returned -128 []");
        force("Typed.aChar", "'x'", "returned x []");
        force("Typed.anInt", "-7", "returned -7 []");
        force("Typed.aFloat", "-1.5", "returned -1.5 []");
        force("Typed.aDouble", "-1e300", "returned -1.0E300 []");
        force("Typed.anArray", "[1, 2]", "returned [1, 2] []");
        force("Typed.aList", "[DAYS]", "returned [DAYS] []");
        force("Typed.nothing", "void", "returned null []");
    }

    private void passHandlersAndLocks() {
        force("Guarded.innerFinally", "\"freed\"", "returned freed [inner 1, inner 2, inner 3]");
        force("Guarded.innerFinally", THROW, THREW + " [inner 1, inner 2, inner 3]");
        force("Guarded.ownFinally", "\"freed\"", "returned freed [own]");
        force("Guarded.ownFinally", THROW, THREW + " [own]");
        force("Guarded.ownMonitor", "\"freed\"", "returned freed []");
        force("Guarded.ownCatch", "\"freed\"", "returned freed []");
        force("Guarded.ownCatch", THROW, THREW + " []");
        force("Guarded.ownResource", "\"freed\"", "returned freed [closed]");
        force("Guarded.ownResource", THROW, THREW + " [closed]");
        force("Guarded.ownFinallyThatReturns", "\"freed\"", "returned freed [own]");
        force("Guarded.throughReflection", "\"freed\"", "returned freed []");
        free("Guarded.throughReflection", "returned null []", "--skip-finally",
                OURS + "Guarded.throughReflection = null");
        force("Guarded.longFinally", "\"freed\"", "returned freed [turned 60000]");
        force("Guarded.guardedUnlock", "\"freed\"", "returned freed []");
        force("Guarded.slowUnlock", "\"freed\"", "returned freed []");
        force("Guarded.tryAtLoopHead", "\"freed\"", "returned freed []");
        force("Guarded.finallyAfterAnInterrupt", "\"freed\"", "returned freed [interrupted false]");
        force("Guarded.catchAllLoop", "\"freed\"", "returned freed []");
        free("Guarded.ownMonitor", THREW + " []", "--skip-finally", OURS + "Guarded.ownMonitor = " + THROW);
        free("Guarded.skippable", "returned freed []", "--skip-finally", OURS + "Guarded.skippable = \"freed\"");
        free("Busy.matches", THREW + " []", "--skip-finally", "java.util.regex.Matcher.matches = " + THROW);
        free("Busy.matches", "returned true []", "--skip-finally", "java.util.regex.Matcher.matches = true");
    }

    /** Names the very method that the thread was told to call. */
    private void force(String call, String action, String outcome) {
        free(call, outcome, OURS + call + " = " + action);
    }

    private void free(String call, String outcome, String... arguments) {
        target.enter(thread, call);
        target.ok("unstick", arguments).expectOutLine(thread);
        Check.equal(outcome, target.child.ask("outcome " + thread), String.join(" ", arguments));
    }
}
