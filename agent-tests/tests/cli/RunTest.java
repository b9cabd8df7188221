package tests.cli;

import harness.Check;
import harness.Child;
import harness.Command;
import harness.Disk;
import harness.Engine;
import harness.Jdk;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;
import java.util.List;

public final class RunTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";
    private static final String GREET = GREETER + ".greet";
    private static final String FORCED = GREET + " = \"forced\"";
    private static final String IDLE = GREETER + ".neverCalled = 2";

    @Test
    public void takesRulesAsTypedAndPassesOnInputAndArguments() {
        file("more.rules", GREET + " = \"from a file\" when arg0 == \"bob\"");
        Child child = run("--engine", engine().toString(), "--report", "out.json",
                "-e", GREET + " = \"a,b = c; 100% #1\" when arg0 == \"ann\"",
                "-e", GREET + " = \"'\\\" \\\\ $HOME %p \u00e9\" when arg0 == \"cy\"",
                "-f", "more.rules", "--").args(jvm(GREETER, "ann", "bob", "cy", "--strict", "two words")).start();
        Result result = child.send("typed").finish().expectStatus(0).expectQuiet();
        result.expectOut("a,b = c; 100% #1", "from a file", "'\" \\ $HOME %p \u00e9", "hello --strict",
                "hello two words", "hello typed");
        Check.equal(engine().reported(), report("out.json").engine(), "engine");
    }

    @Test(engines = Engine.AUTO)
    public void passesOnTheCommandsStatus() {
        run("-e", FORCED, "--").args(jvm("programs.basics.Exits", "42")).run().expectStatus(42).expectOut("forced");
        run("-e", FORCED, "--", "sh", "-c", "kill -KILL $$").run().expectStatus(137);

        Result missing = run("-e", FORCED, "--", "./no-such-command").run().expectErrLine("no-such-command");
        Check.that(missing.status != 0, "a command that could not start counted as a success");
    }

    @Test(engines = Engine.AUTO)
    public void passesOnASignalAndStillReports() {
        Child child = run("-e", FORCED, "--report", "out.json", "--").args(jvm(GREETER)).start();
        Check.equal("forced", child.ask("ann"), "greeting");
        signal(child, "TERM");
        child.awaitExit().expectStatus(143);
        report("out.json").rule(1).expectCounts(1, 1);
    }

    @Test(engines = Engine.AUTO)
    public void aCommandMayHandleTheSignalItself() {
        Child child = run("-e", FORCED, "--", "sh", "-c",
                "trap 'echo caught; exit 7' TERM; echo ready; for i in $(seq 600); do sleep 0.1; done").start();
        child.awaitLine("ready");
        signal(child, "TERM");
        child.awaitExit().expectStatus(7).expectOut("ready", "caught");
    }

    @Test(engines = Engine.AUTO)
    public void strictFailsOnARuleThatWasRejectedOrNeverFired() {
        List<String> greeter = jvm(GREETER, "ann");
        run("--strict", "-e", FORCED, "-e", IDLE, "--").args(greeter).run().expectStatus(3).expectOut("forced")
                .expectErrLine("neverCalled", "never fired", "never called");
        run("--strict", "-e", GREET + " = 7", "--").args(greeter).run().expectStatus(3)
                .expectErrLine("earlyret: error:", "Greeter.greet", "String");
        run("--strict", "-e", FORCED, "--", "sh", "-c", ":").run().expectStatus(3).expectErrLine("JVM");
    }

    @Test(engines = Engine.AUTO)
    public void judgesAllTheJvmsTogether() {
        String forAnn = GREET + " = \"A\" when arg0 == \"ann\"";
        String forBob = GREET + " = \"B\" when arg0 == \"bob\"";
        run("--strict", "-e", forAnn, "-e", forBob, "--report", "out.json", "--").args(threeJvms()).run()
                .expectStatus(0).expectOut("A", "A", "B").expectQuiet();
        Report report = report("out.json");
        Check.equal(2, report.rules().size(), "rules");
        report.rule(1).expectState("armed").expectCounts(3, 2)
                .expectMethods(GREET + "(Ljava/lang/String;)Ljava/lang/String;");
        report.rule(2).expectCounts(3, 1);

        String log = run("-e", IDLE, "--").args(threeJvms()).run().expectStatus(0).err;
        Check.equal(1, Check.linesWith(log, "never fired").size(), "warnings");
        Check.lineWith(log, "neverCalled", "never fired", "never called");
    }

    @Test(engines = Engine.AUTO)
    public void pathsMayHoldSpacesAndTheCommandMayChangeDirectory() {
        Path temporary = Disk.directory(directory().resolve("my temp"));
        file("my rules, v2.txt", FORCED);
        run("-f", "my rules, v2.txt", "--report", "my report, v2.json", "--", "sh", "-c", "cd / && \"$@\"", "sh")
                .args(jvm(GREETER, "ann"))
                .env("XDG_CACHE_HOME", directory().resolve("my cache").toString()).env("TMPDIR", temporary.toString())
                .run().expectStatus(0).expectOut("forced").expectQuiet();
        report("my report, v2.json").rule(1).expectCounts(1, 1);
        Check.equal(0, Disk.list(temporary).size(), "temporary files left behind");
    }

    @Test(engines = Engine.AUTO)
    public void keepsTheUsersOwnToolOptions() {
        run("-e", "a.B.m = 1", "--", Jdk.tool("java"), "-XshowSettings:properties", "-version")
                .env("JAVA_TOOL_OPTIONS", "-Dmy.setting=kept").run().expectStatus(0).expectErrLine("my.setting = kept");
    }

    /** JDK 8 takes at most 1,023 bytes and 64 options from the variable. */
    @Test(engines = Engine.AUTO)
    public void theUsersOwnToolOptionsMayLeaveNoRoom() {
        String manyBytes = "-Dpadding=" + new String(new char[970]).replace('\0', 'x');
        String manyOptions = new String(new char[63]).replace("\0", "-Da=1 ");
        for (String own : new String[] {manyBytes, manyOptions}) {
            List<String> greeter = jvm(GREETER, "ann");
            greeter.add(1, "-XshowSettings:properties");
            run("-e", FORCED, "--").args(greeter).env("JAVA_TOOL_OPTIONS", own + " -Dmy.setting=kept").run()
                    .expectStatus(0).expectOut("forced").expectErrLine("my.setting = kept").expectQuiet();
        }

        Result bothFull = run("-e", FORCED, "--").args(jvm(GREETER, "ann"))
                .env("JAVA_TOOL_OPTIONS", manyBytes).env("_JAVA_OPTIONS", manyBytes).run().expectStatus(0);
        if (Jdk.VERSION == 8) {
            bothFull.expectOut("hello ann").expectErrLine("warning:", "JDK 8", "1,023 bytes");
        } else {
            bothFull.expectOut("forced").expectQuiet();
        }
    }

    /** JDK 8 silently ignores a JAVA_TOOL_OPTIONS longer than about 1 KiB. */
    @Test(engines = Engine.AUTO)
    public void aRuleMayBeLongerThanTheToolOptionsCan() {
        String value = new String(new char[2000]).replace('\0', 'x');
        run("-e", GREET + " = \"" + value + "\"", "--").args(jvm(GREETER, "ann")).run().expectOut(value);
    }

    @Test(engines = Engine.AUTO)
    public void aMistakeInTheRulesStartsNothing() {
        run("-e", "a.B.m = = 7", "--", "echo", "started").run().expectRefusal().expectCaret("a.B.m = = 7", 9);
        run("-f", "absent.rules", "--", "echo", "started").run().expectRefusal("absent.rules");
    }

    private Command run(String... arguments) {
        return earlyret("run").args(arguments);
    }

    private List<String> jvm(String mainClass, String... arguments) {
        return java(mainClass).withoutAgent().args(arguments).commandLine();
    }

    /** One JVM greets ann, one greets ann and bob, and the last never loads the class. */
    private List<String> threeJvms() {
        Path script = file("three.sh", "\"$@\" ann && \"$@\" ann bob && \"$1\" -version");
        List<String> line = jvm(GREETER);
        line.add(0, "sh");
        line.add(1, script.toString());
        return line;
    }

    private Report report(String name) {
        return new Report(Disk.read(directory().resolve(name)));
    }
}
