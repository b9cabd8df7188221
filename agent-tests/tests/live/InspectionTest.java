package tests.live;

import static tests.live.Target.POOL;
import static tests.live.Target.SERVICE;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Json;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.List;
import java.util.stream.Collectors;

/** {@code ps} and {@code threads}. */
public final class InspectionTest extends TestCase {
    @Test(engines = Engine.AUTO)
    public void psTellsWhichJvmsHaveTheAgent() {
        Target controlled = new Target(this, java(SERVICE).options("control").args("first"));
        Target loaded = new Target(this, java(SERVICE).args("second"));
        Target bare = new Target(this, java(SERVICE).withoutAgent().flags("-XX:-UsePerfData").args("third"));
        Child notAJvm = command("cat").start();

        List<Json> jvms = Json.parse(earlyret("ps", "--json").run().expectStatus(0).out).items();
        Check.equal("[control]", agentOf(jvms, controlled.pid), "with control");
        Check.equal("[loaded]", agentOf(jvms, loaded.pid), "without control");
        Check.equal("[none]", agentOf(jvms, bare.pid), "without the agent");
        Check.equal("[]", agentOf(jvms, notAJvm.pid()), "not a JVM");
        earlyret("ps").run().expectStatus(0).expectOutLine(controlled.pid, "control", SERVICE)
                .expectOutLine(bare.pid, SERVICE);
    }

    @Test(engines = Engine.AUTO)
    public void threadsShowsPlatformThreads() {
        expectThreads("sleeper", "spinner");
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void threadsShowsVirtualThreads() {
        expectThreads("virtual-sleeper", "virtual-spinner");
    }

    private void expectThreads(String sleeper, String spinner) {
        Target target = new Target(this, java(POOL).options("unstick"));
        target.enter(sleeper, "Blocked.sleep");
        target.enter(spinner, "Busy.spin");

        List<Json> threads = target.json("threads").items();
        Check.equal(spinner, threads.get(0).get("name").string(), "the busiest thread");
        Check.equal("RUNNABLE", threads.get(0).get("state").string(), "state of the spinner");
        Json asleep = threads.stream().filter(thread -> thread.get("name").string().equals(sleeper)).findAny()
                .orElseThrow(() -> new AssertionError("no " + sleeper + " in " + threads));
        Check.equal("TIMED_WAITING", asleep.get("state").string(), "state of the sleeper");

        Result table = target.ok("threads").expectOutLine(spinner, "RUNNABLE");
        target.ok("unstick", Check.lineWith(table.out, "Busy.spin") + " = \"pasted\"");
        target.expect("outcome " + spinner, "returned pasted []");
        String frame = Check.lineWith(String.join("\n", asleep.get("frames").strings()), "Blocked.sleep");
        target.ok("unstick", frame + " = \"pasted\"");
        target.expect("outcome " + sleeper, "returned pasted []");
    }

    private static String agentOf(List<Json> jvms, String pid) {
        return jvms.stream().filter(jvm -> jvm.get("pid").number() == Long.parseLong(pid))
                .map(jvm -> jvm.get("agent").string()).collect(Collectors.toList()).toString();
    }
}
