package tests.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static tests.live.Target.SERVICE;

import harness.Check;
import harness.Child;
import harness.Command;
import harness.Disk;
import harness.Engine;
import harness.Jdk;
import harness.Jvm;
import harness.Platform;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** One agent a JVM, whatever its files are called. */
public final class CopiesTest extends TestCase {
    private static final String SEVEN = SERVICE + ".number = 7";
    private static final String GREET = SERVICE + ".greet = \"forced\"";
    private static final String LOADERS = "programs.copies.Loaders";

    @Test(engines = Engine.AUTO)
    public void aRenamedLibraryIsKnownAlsoOnceDeleted() throws IOException {
        for (boolean isDeleted : new boolean[] {false, true}) {
            Path library = copy("libchaos-" + isDeleted + ".so");
            Target target = new Target(this, service(flag(library, SEVEN)));
            if (isDeleted) {
                Files.delete(library);
            }
            Check.contains(Check.lineWith(earlyret("ps").run().out, target.pid + " ", SERVICE), "loaded");
            target.ok("attach");
            Check.lacks(Disk.read(Paths.get("/proc", target.pid, "maps")), agentLibrary().toString());
            expectAllRemoved(target, 1);
        }
    }

    @Test(engines = Engine.AUTO)
    public void attachReachesALibraryWhoseFileWasReplaced() throws IOException {
        Path library = copy("libchaos.so");
        Target target = new Target(this, service(flag(library, SEVEN)));
        Files.delete(library);
        Disk.write(library, "something else");
        target.ok("attach");
        expectAllRemoved(target, 1);
    }

    @Test(engines = Engine.AUTO)
    public void copiesFromFlagsAndJcmdAreOneAgent() throws IOException {
        Target target = new Target(this, service(flag(copy("a.so"), SEVEN + ",report=a.json"),
                flag(copy("b.so"), GREET + ",control,report=b.json")));
        loadWithJcmd(target, copy("c.so"), SERVICE + "$Late.name = null");
        target.expect("greet ann", "forced");
        target.expect("late", "null");
        expectAllRemoved(target, 3);
        target.child.finish().expectStatus(0);
        Check.equal(Disk.read(directory().resolve("a.json")), Disk.read(directory().resolve("b.json")), "reports");
    }

    @Test(engines = Engine.AUTO)
    public void runSharesTheAgentWithTheJvmsOwnCopy() throws IOException {
        Path library = copy("libchaos.so");
        Child child = runAround(service(flag(library, GREET)), "--strict", "--report", "run.json").start();
        child.awaitLine("ready");
        Check.equal("7", child.ask("number"), "number");
        child.finish().expectStatus(0).expectErrLine("greet", "never fired");
        Check.equal(2, new Report(Disk.read(directory().resolve("run.json"))).rules().size(), "rules");

        // Each `strict` judges the rules that came with it.
        Result strict = runAround(service(flag(library, GREET + ",strict"))).run();
        strict.expectStatus(3).expectErrLine("greet", "never fired");
    }

    @Test(engines = Engine.AUTO, platforms = {Platform.LINUX, Platform.MACOS})
    public void eachOfTwoNestedRunsGetsTheReport() {
        Child child = earlyret("run", "--strict", "-e", GREET, "--", "env", "XDG_CACHE_HOME=" + directory())
                .args(binary().toString(), "run", "--strict", "-e", SEVEN, "--").args(service().commandLine()).start();
        child.send("number").send("greet ann").finish().expectStatus(0).expectOut("ready", "7", "forced").expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void eachLoadersJarUsesTheOneAgent() throws IOException {
        Jvm alone = java(LOADERS).withoutAgent();
        Jvm besideAgent = java(LOADERS).withoutAgent().flags("-agentpath:" + copy("libchaos.so"));
        for (Jvm jvm : new Jvm[] {alone, besideAgent}) {
            Target target = new Target(this, jvm.args(agentJar().toString()));
            target.expect(LOADERS + ".first = 7", "7 2");
            target.expect(LOADERS + ".second = 8", "7 8");
            loadWithJcmd(target, copy(target.pid + ".so"), "control");
            target.ok("remove", "--all");
            target.expect(LOADERS + ".second = 9", "1 9");
            target.ok("remove", "--all");
            target.expect("again", "1 2");
        }
    }

    @Test(engines = Engine.AUTO)
    public void theFirstReleaseIsDeferredToOnAttach() throws IOException {
        Path library = firstRelease();
        Target target = new Target(this, service(flag(library, SEVEN)));
        Files.delete(library);
        loadWithJcmd(target, agentLibrary(), "control");
        target.ok("attach").expectQuiet();
        expectAllRemoved(target, 1);
    }

    @Test(engines = Engine.AUTO)
    public void theFirstReleaseAsASecondAgentIsNamed() throws IOException {
        Target target = new Target(this, service(agentFlag(GREET + ",control"), flag(firstRelease(), SEVEN)));
        target.expect("greet ann", "forced");
        target.expect("number", "7");
        target.ok("attach").expectErrLine("more than one agent", "libold.so");
        target.run("remove", "--all").expectStatus(1).expectErrLine("more than one agent", "libold.so");
        target.expect("greet ann", "hello ann");
    }

    private Jvm service(String... flags) {
        return java(SERVICE).withoutAgent().flags(flags);
    }

    private Command runAround(Jvm jvm, String... options) {
        return earlyret("run", "-e", SEVEN).args(options).args("--").args(jvm.commandLine());
    }

    private Path copy(String name) throws IOException {
        return Files.copy(agentLibrary(), directory().resolve(name));
    }

    /** Stands in for it: a copy without the two names by which later releases know each other. */
    private Path firstRelease() throws IOException {
        String bytes = new String(Files.readAllBytes(agentLibrary()), ISO_8859_1)
                .replace("earlyret_one_agent", "earlyret_old_agent").replace("earlyret-agent", "earlyret-older");
        return Disk.write(directory().resolve("libold.so"), bytes.getBytes(ISO_8859_1));
    }

    private void loadWithJcmd(Target target, Path library, String options) {
        Jvm beforeJdk9 = java("programs.copies.LoadAgent").withoutAgent().classPath(Jdk.HOME.resolve("lib/tools.jar"));
        Command load = Jdk.VERSION == 8 ? beforeJdk9.args(target.pid, library.toString(), options).command()
                : command(Jdk.tool("jcmd"), target.pid, "JVMTI.agent_load", library.toString(), '"' + options + '"');
        load.run().expectStatus(0);
    }

    private static String flag(Path library, String options) {
        return "-agentpath:" + library + "=" + options;
    }

    private static void expectAllRemoved(Target target, int rules) {
        target.expect("number", "7");
        Check.equal(rules, target.status().rules().size(), "rules");
        target.ok("remove", "--all");
        target.expect("number", "1");
        target.expect("greet ann", "hello ann");
    }
}
