package tests.live;

import static tests.live.Target.DRILL;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Test;
import harness.TestCase;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;

/** A command's exit status tells the truth, whichever side fails at whichever step. */
public final class TakingBackTest extends TestCase {
    private static final String NUMBER = DRILL + ".number";
    private static final String SLOW = DRILL + "$Gated.getAsInt = " + DRILL + "$Slow.value";
    private static final String[] CHANGES = {
        "\"command\":\"apply\",\"tag\":\"drill\",\"rules\":[\"" + NUMBER + " = 8\"]",
        "\"command\":\"add\",\"rule\":\"" + DRILL + "$Gated.getAsInt = 8\"",
        "\"command\":\"clock\",\"spec\":\"2300-01-01\"",
    };

    @Test(minJdk = RawClient.FIRST_JDK)
    public void aClientThatLeavesAtAnyStepChangesNothing() throws Exception {
        Target target = withADrill();
        for (String change : CHANGES) {
            String held = "\"command\":\"hold\",\"change\":{" + change + "}";
            for (String request : new String[] {request(change), request(held)}) {
                for (String sent : new String[] {request.substring(0, 30), request}) {
                    try (RawClient client = new RawClient(target)) {
                        client.send(sent);
                    }
                    expectUnchanged(target);
                }
                for (String afterTheAnswer : new String[] {"", "?"}) {
                    try (RawClient client = new RawClient(target)) {
                        client.send(request);
                        Check.lacks(client.readLine(), "\"error\":\"");
                        Check.that(!observe(target).equals("7 1 false"), "no change in force after: " + request);
                        client.send(afterTheAnswer);
                    }
                    expectUnchanged(target);
                }
            }
        }
    }

    @Test(engines = Engine.AUTO, minJdk = RawClient.FIRST_JDK)
    public void aStoppedJvmDropsWhatFailedAndKeepsWhatSucceeded() throws Exception {
        Target target = withADrill();
        target.stop();
        for (String change : new String[] {CHANGES[0], CHANGES[1], CHANGES[2], "\"command\":\"remove_all\""}) {
            try (RawClient client = new RawClient(target)) {
                client.send(request(change));
            }
        }
        signal(target.child, "CONT");
        expectUnchanged(target);
        for (String change : CHANGES) {
            try (RawClient client = new RawClient(target)) {
                client.send(request(change));
                client.readLine();
                target.stop();
                client.send("+");
            }
            signal(target.child, "CONT");
        }
        target.awaitNoRequests();
        Check.equal("8 8 true", observe(target), "the program");
    }

    @Test(engines = Engine.AUTO)
    public void aKillAfterTheConfirmationCountsWhereTheKernelTells() {
        String[] kernel = System.getProperty("os.version").split("\\D+");
        boolean tells = Integer.parseInt(kernel[0]) * 1000 + Integer.parseInt(kernel[1]) >= 6015;
        String client = "$s = IO::Socket::UNIX->new(shift); print $s shift; <$s>; print $s '+'; kill KILL => $$";
        Target target = withADrill();
        for (String change : CHANGES) {
            command("perl", "-MIO::Socket::UNIX", "-e", client, target.socket().toString(), request(change)).run()
                    .expectStatus(128 + 9);
        }
        target.awaitNoRequests();
        Check.equal(tells ? "7 1 false" : "8 8 true", observe(target), "the program");
        Check.lineWith(target.child.finish().err, "set the clock");
    }

    @Test(engines = Engine.AUTO)
    public void aCommandThatFailsChangesNothing() {
        Target target = withADrill();
        String[][] changes = {
            {"apply", "-f", file("drill", NUMBER + " = 8").toString()},
            {"add", DRILL + "$Gated.getAsInt = 8"},
            {"clock", "2300-01-01"},
        };
        for (String[] change : changes) {
            command("sh", "-c", "exec \"$@\" >/dev/full", "sh", binary().toString(), change[0], target.pid)
                    .args(Arrays.copyOfRange(change, 1, change.length)).run()
                    .expectStatus(1).expectErrLine("standard output");
            expectUnchanged(target);
        }
        target.stop();
        for (String[] change : new String[][] {changes[0], changes[1], changes[2], {"remove", "--all"}}) {
            earlyret(change[0], target.pid, "--wait", "50ms").args(Arrays.copyOfRange(change, 1, change.length)).run()
                    .expectStatus(1).expectErrLine("nothing is changed");
        }
        signal(target.child, "CONT");
        expectUnchanged(target);
    }

    @Test
    public void aRuleThatIsArmedTooLateNeverFires() {
        Target target = withADrill();
        Check.contains(target.refused("add", "--wait", "2s", SLOW), "nothing is changed");
        target.expect("await-agent", "waiting");
        Check.equal(Collections.singletonList(NUMBER + " = 7"), target.inForce(), "rules while the agent waits");
        target.expect("open-gate", "open");
        expectUnchanged(target);

        target.expect("new-gate", "shut");
        Child killed = earlyret("apply", target.pid, "-f", file("drill", NUMBER + " = 8", SLOW).toString()).start();
        target.expect("await-agent", "waiting");
        target.expect("number", "7");
        signal(killed, "KILL");
        killed.awaitExit();
        target.expect("open-gate", "open");
        expectUnchanged(target);
        Check.lacks(target.child.finish().expectStatus(0).err, "Slow", " = 8");
    }

    @Test(engines = Engine.AUTO)
    public void anAgentThatHangsInOneCommandStillRemovesAndOneThatDiesFailsIt() {
        Target target = withADrill();
        Child hanging = earlyret("add", target.pid, SLOW).start();
        target.expect("await-agent", "waiting");
        target.ok("remove", "--all");
        target.expect("number", "1");
        target.expect("open-gate", "open");
        hanging.awaitExit().expectStatus(1).expectErrLine("removed");
        target.expect("gated", "1");

        target.expect("new-gate", "shut");
        Child orphan = earlyret("add", target.pid, SLOW).start();
        target.expect("await-agent", "waiting");
        signal(target.child, "KILL");
        orphan.awaitExit().expectStatus(1).expectErrLine("no answer");
    }

    @Test(engines = Engine.PATCH)
    public void aClassLoaderThatHoldsUpARewriteHoldsUpNoRemoval() {
        Target target = withADrill();
        target.expect("gate-the-hook", "Hook");
        Child hanging = earlyret("add", target.pid, DRILL + "$Gated.getAsInt = 8").start();
        target.expect("await-agent", "waiting");
        target.ok("remove", "--tag", "drill", "--wait", "20s");
        target.expect("number", "1");
        target.expect("open-gate", "open");
        hanging.awaitExit().expectStatus(0);
        target.expect("gated", "8");
    }

    @Test(engines = Engine.AUTO, minJdk = RawClient.FIRST_JDK)
    public void aRuleCanBeRemovedWhileAnApplyMayStillRestoreIt() throws Exception {
        Target target = withADrill();
        try (RawClient client = new RawClient(target)) {
            client.send(request(CHANGES[0]));
            client.readLine();
            target.remove(1);
        }
        target.awaitNoRequests();
        target.expect("number", "1");
    }

    @Test(engines = Engine.AUTO)
    public void aLogThatNobodyReadsKeepsNoRuleInForce() {
        Target target = new Target(this, command("sh", "-c", "mkfifo log && exec \"$@\" 2<>log", "sh")
                .args(java(DRILL).options("control").commandLine()).start());
        target.expect("fill-stderr", "full");
        Child holder = target.hold("add", NUMBER + " = 7");
        target.expect("number", "7");
        signal(holder, "KILL");
        target.awaitNoRequests();
        target.remove(target.add(NUMBER + " = 8"));
        target.expect("number", "1");
    }

    @Test
    public void aFullHeapKeepsNoRuleInForce() {
        Target target = new Target(this, java(DRILL).flags("-Xmx16m", "-XX:+UseSerialGC").options("control"));
        target.add(NUMBER + " = 7");
        target.expect("threads", "1");
        target.expect("leak", "full");
        Check.contains(target.refused("add", NUMBER + " = 8"), "heap may be full");
        target.ok("status").expectOutLine("armed", NUMBER + " = 7");
        target.ok("remove", "--all");
        Check.equal("real", target.child.readLine(), "the method after the removal");
        target.child.finish().expectStatus(0);
    }

    @Test(engines = Engine.AUTO)
    public void aFullHeapKeepsNoHeldClockInForce() {
        Target target = new Target(this, java(DRILL).flags("-Xmx16m", "-XX:+UseSerialGC").options("control"));
        target.ok("clock", "2100-06-01");
        Child holder = target.hold("clock", "2300-06-01");
        target.expect("leak-while-moved " + Instant.parse("2200-01-01T00:00:00Z").toEpochMilli(), "full");
        signal(holder, "TERM");
        holder.awaitExit().expectStatus(0);
        Check.equal("real", target.child.readLine(), "the clock after the hold");
        target.expect("year", "2100");
    }

    @Test
    public void aCallInADelayWakesAndRunsTheRealMethod() {
        Target target = new Target(this, java(DRILL).options("control"));
        String fault = NUMBER + " = throw IllegalStateException() delay 1h";
        for (String rule : new String[] {fault, fault + " times 1", NUMBER + " = 7 delay 1h..2h"}) {
            long id = target.add(rule);
            target.expect("start-call", "delayed");
            target.remove(id);
            target.expect("end-call", "1");
        }
        target.ok("apply", "-f", file("drill", fault).toString());
        target.expect("start-call", "delayed");
        target.ok("apply", "-f", file("drill").toString());
        target.expect("end-call", "1");
    }

    private Target withADrill() {
        Target target = new Target(this, java(DRILL).options("control"));
        target.ok("apply", "-f", file("drill", NUMBER + " = 7").toString());
        return target;
    }

    private static void expectUnchanged(Target target) {
        target.awaitNoRequests();
        Check.equal("7 1 false", observe(target), "the program");
        Check.equal(Collections.singletonList(NUMBER + " = 7"), target.inForce(), "rules");
    }

    private static String observe(Target target) {
        return target.child.ask("number") + " " + target.child.ask("gated") + " " + target.child.ask("is-moved");
    }

    private static String request(String fields) {
        return "{\"version\":1,\"confirms\":true," + fields + "}\n";
    }
}
