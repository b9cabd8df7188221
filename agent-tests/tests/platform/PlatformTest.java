package tests.platform;

import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Engine;
import harness.Jdk;
import harness.Jvm;
import harness.Platform;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What each platform does in its own way: paths, starting and ending processes, and loading the library. */
public final class PlatformTest extends TestCase {
    private static final String WORK = "programs.platform.Work";
    /** Every Western code page has the accent. The backslash before the `t` is no escape. */
    private static final String AWKWARD = "tools (x86)" + File.separator + "José's files";

    @Test(engines = Engine.AUTO)
    public void runChangesWhatJavacPrints() {
        Path rules = Disk.write(directory().resolve(AWKWARD).resolve("new.rules"),
                "\ufeff# saved by Notepad\r\ncom.sun.tools.javac.main.JavaCompiler.version() = \"C:\\\\temp\"\r\n");
        Path report = rules.resolveSibling("report.json");
        Result result = earlyret("run", "--strict", "-f", rules.toString(), "--report", report.toString(), "--")
                .args(Jdk.tool("javac"), "-version")
                .env("XDG_CACHE_HOME", rules.getParent().toString()).env("TMPDIR", rules.getParent().toString())
                .run().expectStatus(0).expectQuiet();
        Check.lineWith(result.out + result.err, "javac C:\\temp");
        new Report(Disk.read(report)).rule(1).expectFired(1);
    }

    @Test(engines = Engine.AUTO)
    public void optionsTakeThePlatformsPathsAndStrictSetsTheStatus() {
        Path rules = file(AWKWARD + "/new.rules", WORK + ".place = \"forced\"", WORK + ".sleep = null");
        Path log = rules.resolveSibling("run.log");
        java(WORK).options("rules=" + rules, "log-file=" + log, "strict").args("place")
                .runExpecting(3).expectOut("forced").expectQuiet();
        Check.lineWith(Disk.read(log), "Work.sleep", "never fired");
    }

    @Test(engines = Engine.AUTO)
    public void aPathPastedIntoARuleIsExplained() {
        earlyret("check", "-e", WORK + ".place = \"C:\\Users\\ann\"").run().expectRefusal("\\U", "Windows path");
    }

    @Test(engines = Engine.AUTO)
    public void checkReadsThePlatformsClassPathAndLeavesNoFile() {
        Path folder = Disk.directory(directory().resolve(AWKWARD));
        Path nested = Disk.directory(folder.resolve("war/WEB-INF/lib")).resolve("basics.jar");
        Disk.jar(programs("programs.basics").classes, nested);
        Disk.jar(folder.resolve("war"), folder.resolve("app.jar"));
        Path temporary = Disk.directory(directory().resolve("temporary"));
        String classPath = programs("programs.platform").classes + File.pathSeparator + folder + File.separator + "*";
        earlyret("check", "--cp", classPath, "-e", "programs.*.W*.place = null", "-e", "programs.*.G*.greet = name")
                .env("TMPDIR", temporary.toString()).run().expectStatus(0)
                .expectQuiet().expectOutLine(WORK + ".place()").expectOutLine("programs.basics.Greeter.greet(");
        Check.equal(Collections.emptyList(), Disk.list(temporary), "temporary files");
    }

    @Test(engines = Engine.AUTO)
    public void aDeadlineEndsALoopAndASleep() {
        java(WORK).rules(WORK + ".s* = \"ended\" timeout 50ms").withApi().args("spin", "sleep", "spin").run()
                .expectOut("finally", "ended", "ended", "finally", "ended").report().rule(1).expectCounts(3, 3);
    }

    @Test(engines = Engine.AUTO)
    public void aSecondCopyOfTheLibraryLeavesTheWorkToTheFirst() {
        Path copy = Disk.unchecked(() -> Files.copy(agentLibrary(), directory().resolve(System.mapLibraryName("b"))));
        java(WORK).withApi().flagsAfterAgent("-agentpath:" + copy + "=" + WORK + ".sleep=\"second\"")
                .args("sleep", "stubbed").run().expectOut("second", "stubbed 1").report().rule(1).expectFired(1);
    }

    /** Where there is no {@code attach}. JDK 8's jcmd cannot load an agent. */
    @Test(engines = Engine.AUTO, minJdk = 11, platforms = {Platform.MACOS, Platform.WINDOWS})
    public void jcmdLoadsTheAgentWithARuleFile() {
        Child child = java("programs.basics.Greeter").withoutAgent().start();
        Check.equal("hello ann", child.ask("ann"), "before");
        String options = "'rules=" + file("late.rules", "programs.basics.Greeter.greet = null") + "'";
        command(Jdk.tool("jcmd"), child.pid(), "JVMTI.agent_load", agentLibrary().toString(), options).run()
                .expectOutLine("return code: 0");
        Check.equal("null", child.ask("ann"), "after");
    }

    @Test(engines = Engine.AUTO)
    public void theJarNamesAPlatformThatItHasNoLibraryFor() {
        String system = Platform.CURRENT.toString().toLowerCase(Locale.ROOT);
        withOnlyTheJar().flags("-Dos.arch=sparcv9").runExpecting(1)
                .expectErrLine("RuleException", "no library for sparcv9-" + system + ", only for ");
    }

    @Test(engines = Engine.AUTO, platforms = Platform.LINUX)
    public void theJarKnowsMuslByItsLoader() {
        java("programs.platform.Mapping").withApi().withoutAgent().flags("-Dos.arch=riscv64")
                .args(file("ld-musl-riscv64.so.1").toString(), WORK + ".place = null")
                .runExpecting(1).expectErrLine("no library for riscv64-linux-musl,");
    }

    @Test(engines = Engine.AUTO, platforms = {Platform.LINUX, Platform.MACOS})
    public void theJarLeavesNoCopy() {
        Check.equal(Collections.emptyList(), leftByTheJar(), "temporary files");
    }

    @Test(engines = Engine.AUTO, platforms = Platform.WINDOWS)
    public void theJarDeletesTheOldCopiesOfOtherJvms() {
        Path recent = file("temporary/libearlyret1.dll");
        Path old = file("temporary/libearlyret2.dll");
        Path other = file("temporary/libearlyret-mine.dll");
        FileTime yesterday = FileTime.from(Instant.now().minus(Duration.ofDays(1)));
        Arrays.asList(old, other).forEach(file -> Disk.unchecked(() -> Files.setLastModifiedTime(file, yesterday)));
        List<Path> left = leftByTheJar();
        Check.that(left.size() == 3 && left.contains(recent) && left.contains(other), "left: " + left);
        Check.that(!left.contains(old), "the old copy stayed");
    }

    @Test(engines = Engine.AUTO, platforms = {Platform.LINUX, Platform.MACOS})
    public void aRunningJvmTakesAndLosesARule() {
        Child child = java("programs.basics.Greeter").options("control").start();
        Check.equal("hello ann", child.ask("ann"), "before");
        earlyret("add", child.pid(), "programs.basics.Greeter.greet = name + 1").run().expectStatus(0);
        Check.equal("ann1", child.ask("ann"), "with the rule");
        earlyret("remove", child.pid(), "--all").run().expectStatus(0).expectOutLine("calls 1, fired 1");
        Check.equal("hello ann", child.ask("ann"), "after");
    }

    @Test(engines = Engine.AUTO, platforms = Platform.WINDOWS)
    public void liveControlIsRefusedAndTheRulesStillWork() {
        Child child = java("programs.basics.Greeter").options("control,programs.basics.Greeter.greet=null").start();
        Check.contains(child.awaitErrLine("error"), "live control needs Linux or macOS");
        Check.equal("null", child.ask("ann"), "the greeting");
        earlyret("status", child.pid()).run().expectRefusal("live control needs Linux or macOS");
        earlyret("run", "--any-user", "--", Jdk.tool("java")).run().expectRefusal("--any-user needs Linux or macOS");
        java(WORK).options("unstick").run().expectQuiet();
    }

    @Test(engines = Engine.AUTO, platforms = {Platform.MACOS, Platform.WINDOWS})
    public void psAndAttachAreRefused() {
        earlyret("ps").run().expectRefusal("only on Linux");
        earlyret("attach", java("programs.basics.Greeter").start().pid()).run().expectRefusal("only on Linux");
    }

    @Test(engines = Engine.AUTO, platforms = Platform.WINDOWS)
    public void runFindsABatchFileAndNeverTakesAFailureForSuccess() {
        Path tools = Disk.write(directory().resolve("my tools/build.cmd"), "@echo %~2\r\n@exit %~1\r\n").getParent();
        String path = tools + File.pathSeparator + System.getenv("PATH");
        earlyret("run", "--", "build", "7", "two words").env("PATH", path).run().expectStatus(7).expectOut("two words");
        file("here.BAT", "@exit 5");
        earlyret("run", "--", "here.BAT").run().expectStatus(5);
        earlyret("run", "--", "my tools\\build", "256", "x").run().expectStatus(255);
    }

    private Jvm withOnlyTheJar() {
        return java(WORK).withApi().withoutAgent().args("stubbed");
    }

    private List<Path> leftByTheJar() {
        Path temporary = Disk.directory(directory().resolve("temporary"));
        withOnlyTheJar().flags("-Djava.io.tmpdir=" + temporary).run().expectOut("stubbed 1");
        return Disk.list(temporary);
    }
}
