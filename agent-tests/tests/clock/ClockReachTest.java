package tests.clock;

import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Engine;
import harness.Jdk;
import harness.Json;
import harness.Result;
import harness.Test;
import java.nio.file.Path;

/** The ways to move the clock, what it does to rules, and what it says of the code that it cannot reach. */
public final class ClockReachTest extends ClockCase {
    private static final String GAPS = "programs.clock.Gaps";
    private static final String STAMPS = "programs.clock.Stamps";

    @Test
    public void rulesAndParameterNamesOutlastTheRewriting() {
        Path classes = compile(STAMPS, "-parameters");
        Child child = ready(javaFrom(classes, QUESTIONS).classPath(programs("programs.clock").jar).options("control")
                .rules(STAMPS + ".label = \"forced\""));
        Check.contains(child.ask("Stamps"), "forced number ");
        move(child, "frozen:" + NEW_YEAR);
        Check.equal("forced number " + NEW_YEAR_MILLIS, child.ask("Stamps"), "with the first rule");
        earlyret("remove", child.pid(), "1").run().expectStatus(0);
        Check.equal("real number " + NEW_YEAR_MILLIS, child.ask("Stamps"), "with no rule");
        earlyret("add", child.pid(), STAMPS + ".label = \"again\"").run().expectStatus(0);
        Check.equal("again number " + NEW_YEAR_MILLIS, child.ask("Stamps"), "with a later rule");
        child.finish().report().rule(1).expectCounts(2, 2);
    }

    @Test(engines = Engine.AUTO)
    public void aRuleAtACallOfTheClockGetsTheMovedTimeWhicheverCameFirst() {
        String rule = "java.lang.System.currentTimeMillis = result + 1 on return in " + READINGS;
        for (String options : new String[] {"control", "control,clock=+1d"}) {
            Child child = ready(java(QUESTIONS).options(options).rules(rule));
            child.ask("Readings");
            move(child, "frozen:1970-01-01Z");
            Check.contains(child.ask("Readings"), " System=1,", " reference=1}", " Date=0,");
            earlyret("remove", child.pid(), "1").run().expectStatus(0);
            expectBetween(0, 0, child.ask("Readings"));
            earlyret("add", child.pid(), rule).run().expectStatus(0);
            Check.contains(child.ask("Readings"), " System=1,", " reference=1}", " Date=0,");
        }
    }

    @Test(engines = Engine.AUTO)
    public void aRuleThatIsOlderThanTheMoveReadsTheMovedClock() {
        Child child = ready(java(QUESTIONS).options("control")
                .rules("programs.clock.NanoTime.call = System.currentTimeMillis()"));
        long before = System.currentTimeMillis();
        long real = Long.parseLong(child.ask("NanoTime"));
        Check.that(before <= real && real <= System.currentTimeMillis(), real + " is not the real time");
        Check.lacks(move(child, "frozen:" + NEW_YEAR).out, "does not reach");
        Check.equal(NEW_YEAR_MILLIS, Long.parseLong(child.ask("NanoTime")), "the rule's value");
    }

    @Test(engines = Engine.AUTO, maxJdk = 23)
    public void aSecurityManagerThatReadsTheClockKeepsWorking() {
        expectShifted(DAY, () -> java(READINGS).flags("-Djava.security.manager=programs.clock.Guard")
                .options("clock=+1d").run().expectErrLine("warning:", "programs.clock.Guard", "security manager").out);
    }

    @Test(engines = Engine.AUTO)
    public void parameterNamesOutlastItWithoutARule() {
        Path classes = compile(STAMPS, "-parameters");
        Child child = ready(javaFrom(classes, QUESTIONS).classPath(programs("programs.clock").jar).options("control"));
        child.ask("Stamps");
        move(child, "frozen:" + NEW_YEAR);
        Check.equal("real number " + NEW_YEAR_MILLIS, child.ask("Stamps"), "the answer");
    }

    @Test(engines = Engine.AUTO)
    public void whatItCannotReachKeepsWorkingAndIsReported() {
        Child child = ready(java(GAPS).options("control"));
        move(child, "frozen:1970-01-01Z").expectOutLine("does not reach " + GAPS + ".main", "running");
        Result result = child.send("").finish().expectStatus(0).expectOut("ready with " + GAPS + "$Unlinkable",
                "linked: real", "loaded early: moved", "loaded late: moved", "refused early: real",
                "refused late: real", "unlinked: moved", "running: real", "serializable: real", "reflection: real");
        String uncovered = String.join("\n", result.report().json.get("clock").get("uncovered").strings());
        Check.lineWith(uncovered, GAPS + "$$Lambda", "method reference");
        Check.lineWith(uncovered, GAPS + "$Plain", "loader refuses");
        Check.lineWith(uncovered, GAPS + "$Unlinkable", "Missing");
        Check.lineWith(uncovered, GAPS + "$Serial", "serializable");
        Check.lineWith(uncovered, GAPS + "$Reflective", "reflection");
        result.expectErrLine("warning:", GAPS + "$Plain", "loader refuses");
    }

    @Test(engines = Engine.AUTO)
    public void runNeedsNoRule() {
        expectShifted(-DAY / 12, () -> earlyret("run", "--clock", "-2h", "--report", "all.json", "--")
                .args(java(READINGS).withoutAgent().commandLine()).run().expectStatus(0).expectQuiet().out);
        Json report = Json.parse(Disk.read(directory().resolve("all.json")));
        Check.equal("-2h", report.get("clock").get("spec").string(), "spec");
    }

    /** JDK 8's jcmd cannot load an agent. */
    @Test(engines = Engine.AUTO, minJdk = 11)
    public void theOptionWorksOnAttach() {
        Child child = ready(java(QUESTIONS).withoutAgent());
        command(Jdk.tool("jcmd"), child.pid(), "JVMTI.agent_load", agentLibrary().toString(), "'clock=+1d'").run()
                .expectOutLine("return code: 0");
        expectShifted(DAY, () -> child.ask("Readings"));
    }

    @Test(engines = Engine.AUTO)
    public void aBadSpecIsExplained() {
        java(READINGS).options("clock=2031-02-30").runExpecting(1).expectRefusal("2031-02-30", "no such day");
        earlyret("run", "--clock", "30d", "--", "echo", "ran").run().expectRefusal("30d", "+30d");
        Child child = ready(java(QUESTIONS).options("control"));
        earlyret("clock", child.pid(), "+1y").run().expectRefusal("+1y", "duration");
    }
}
