package tests.live;

import harness.Check;
import harness.Engine;
import harness.Jvm;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.List;

/** What {@code timeout} ends. One thread takes every case in turn, so each also shows that it went on serving. */
public final class DeadlineTest extends TestCase {
    static final String CALLS = "programs.deadline.Calls";
    private static final String RULE = "programs.deadline.Late.* = \"ended\" timeout 30ms";
    private static final String[][] CASES = {
        {"spins", "[]"},
        {"emptyLoop", "[]"},
        {"callsALoop", "[]"},
        {"recurses", "[]"},
        {"recursesIntoItself", "[]"},
        {"computesInTheJdk", "[]"},
        {"sleeps", "[]"},
        {"waits", "[]"},
        {"parks", "[]"},
        {"takes", "[]"},
        {"holdsLocks", "[finally]"},
        {"takesALockOnEachTurn", "[]"},
        {"cleansUpSlowly", "[inner finally, caught in finally, finally]"},
        {"closesSlowly", "[closed]"},
        {"hasACatchAtTheEndOfFinally", "[finally]"},
        {"waitsForTheFirstOfTwoLocks", "[]"},
        {"catchesEverything", "[finally]"},
        {"calleeCatchesEverything", "[]"},
        {"calleeSleepsAgain", "[]"},
        {"calleeTakesAgain", "[]"},
        {"calleeSetsTheFlagAgain", "[]"},
        {"hasItsOwnFlagSet", "[], interrupted"},
    };

    @Test(engines = Engine.AUTO, allModes = true, minJdk = 17)
    public void endsCallsOnAPlatformThread() {
        Target target = new Target(this, java(CALLS).args("platform").rules(RULE));
        target.expect("call Late.calleeCatchesEverythingOfSleep", "returned ended []");
        endEverything(target);
    }

    /** Less the two that the manual gives as this JDK's limits: -Xint, and a sleep whose errors are all caught. */
    @Test(engines = Engine.AUTO, maxJdk = 16)
    public void endsCallsOnAnOlderJdk() {
        endEverything(new Target(this, java(CALLS).args("platform").rules(RULE)));
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void endsCallsOnAVirtualThread() {
        endEverything(new Target(this, java(CALLS).args("virtual").rules(RULE)));
    }

    @Test(engines = Engine.AUTO)
    public void endsCallsAfterAttach() {
        attachAndEndEverything(java(CALLS).args("platform"));
    }

    @Test(engines = Engine.AUTO)
    public void endsCallsAfterAttachBesideADebugger() {
        attachAndEndEverything(java(CALLS).args("platform").flags(Target.JDWP));
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void endsCallsOnAVirtualThreadBesideADebugger() {
        endEverything(new Target(this, java(CALLS).args("virtual").flagsAfterAgent(Target.JDWP).rules(RULE)));
    }

    private void attachAndEndEverything(Jvm jvm) {
        Target target = new Target(this, jvm.withoutAgent());
        target.ok("attach");
        target.add(RULE);
        endEverything(target);
    }

    /** A first call is in code that has no checkpoints, and a second in code that has. */
    private static void endEverything(Target target) {
        for (String[] each : CASES) {
            target.expect("call Late." + each[0], "returned ended " + each[1]);
            target.expect("call Late." + each[0], "returned ended " + each[1]);
        }
        target.child.finish().expectStatus(0);
    }

    @Test(engines = Engine.AUTO, timeoutSeconds = 300)
    public void leavesNothingBehindWhenCallsRaceTheirDeadline() {
        race("platform");
    }

    @Test(engines = Engine.AUTO, minJdk = 21, timeoutSeconds = 300)
    public void leavesNothingBehindWhenVirtualThreadsRaceTheirDeadline() {
        race("virtual");
    }

    private void race(String threads) {
        int calls = 100_000;
        Result result = java("programs.deadline.Race").args(threads, Integer.toString(calls))
                .rules("programs.deadline.Race.work = \"ended\" timeout 1ms").run();
        List<String> lines = Result.lines(result.out);
        Check.that(result.out.matches("ended \\d{4,}\\Rreal \\d{4,}\\R"), "faults, or no race: " + lines);
        result.report().rule(1).expectCounts(calls, Long.parseLong(lines.get(0).split(" ")[1]));
    }
}
