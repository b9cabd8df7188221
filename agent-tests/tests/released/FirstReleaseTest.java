package tests.released;

import harness.Check;
import harness.Child;
import harness.Command;
import harness.Engine;
import harness.Report;
import harness.Test;
import harness.TestCase;
import harness.Unavailable;
import java.util.Arrays;

/** Today's command line with the first release's agent, and the other way round. */
public final class FirstReleaseTest extends TestCase {
    private static final String SERVICE = "programs.live.Service";
    private static final String SEVEN = SERVICE + ".number = 7";

    @Test(engines = Engine.AUTO, onlyOnRequest = true)
    public void itsAgentDoesWhatItKnowsAndRefusesTheRestByName() {
        String library = released("path").run().expectStatus(0).out.trim();
        Child jvm = java(SERVICE).withoutAgent().flags("-agentpath:" + library + "=unstick," + SEVEN).start();
        jvm.awaitLine("ready");
        String pid = jvm.pid();
        earlyret("ps").run().expectOutLine(pid, "control");
        earlyret("attach", pid).run().expectStatus(0).expectOutLine("already");
        earlyret("status", pid).run().expectStatus(0).expectOutLine("first release").expectOutLine(SEVEN);
        earlyret("threads", pid).run().expectStatus(0).expectOutLine("\"main\"");

        String drill = file("drill", SEVEN).toString();
        String[][] unknown = {
            {"`apply`", "apply", pid, "-f", drill},
            {"`--hold`", "add", pid, "--hold", SEVEN},
            {"`--dry-run`", "add", pid, "--dry-run", SEVEN},
            {"`remove --tag`", "remove", pid, "--tag", "drill"},
            {"`clock`", "clock", pid, "+1d"},
            {"`methods --pid`", "methods", "--pid", pid, SERVICE},
            {"`watch`", "watch", pid, SERVICE + ".number"},
            {"`unstick --all`", "unstick", pid, "--all", SEVEN},
            {"`unstick --close-socket`", "unstick", pid, "--close-socket", SEVEN},
            {"`unstick --thread '#ID'`", "unstick", pid, "--thread", "#1", SEVEN},
            {"this rule's words", "add", pid, SEVEN + " on return"},
        };
        for (String[] row : unknown) {
            earlyret(Arrays.copyOfRange(row, 1, row.length)).run()
                    .expectStatus(1).expectErrLine("earlier release", row[0]);
        }
        signal(jvm, "STOP");
        earlyret("add", pid, "--wait", "200ms", SEVEN).run().expectStatus(1).expectErrLine("nothing is changed");
        signal(jvm, "CONT");
        Check.equal(1, status(jvm).rules().size(), "rules");

        earlyret("remove", pid, "1").run().expectStatus(0).expectOutLine(SEVEN);
        Check.equal("1", jvm.ask("number"), "after remove");
        earlyret("add", pid, SEVEN).run().expectStatus(0);
        Check.equal("7", jvm.ask("number"), "after add");
        earlyret("remove", pid, "--all").run().expectStatus(0).expectOutLine(SEVEN);
        Check.equal("1", jvm.ask("number"), "after remove --all");
    }

    @Test(engines = Engine.AUTO, onlyOnRequest = true)
    public void itsCommandLineControlsTodaysAgent() {
        Child jvm = java(SERVICE).options("control").start();
        jvm.awaitLine("ready");
        released("add", jvm.pid(), SEVEN).run().expectStatus(0);
        Check.equal("7", jvm.ask("number"), "after add");
        earlyret("apply", jvm.pid(), "-f", file("drill", SEVEN + " times 2 for 1h").toString()).run().expectStatus(0);
        Report status = new Report(released("status", jvm.pid(), "--json").run().expectStatus(0).out);
        status.rule(1).expectCounts(1, 1);
        status.rule(2).expectState("armed");
        released("remove", jvm.pid(), "--all").run().expectStatus(0);
        Check.equal("1", jvm.ask("number"), "after remove --all");
    }

    private Command released(String... arguments) {
        String binary = System.getenv("EARLYRET_RELEASED");
        if (binary == null) {
            throw new Unavailable("EARLYRET_RELEASED does not name a build of the first release");
        }
        return command(binary).args(arguments);
    }
}
