package tests.engines;

import harness.Cases;
import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Engine;
import harness.How;
import harness.Jdk;
import harness.Jvm;
import harness.Platform;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;

/** What the agent decides for OpenJ9, on a HotSpot that gives that name. It shows nothing of OpenJ9 itself. */
public final class OpenJ9Test extends TestCase {
    private static final String WORK = "programs.openj9.Work";

    @Test(platforms = Platform.LINUX)
    public void onlyARuleThatCannotThrowGetsABreakpointAndOnlyUnderForce() {
        Cases cases = new Cases(WORK);
        cases.rule("~$Returns.get = 1").gives("returned", "1")
                .servedBy(engine() == Engine.FORCE ? How.BREAKPOINT : How.BYTECODE);
        cases.rule("~$Throws.get = throw IllegalStateException(\"no\")").counts(1, 1).servedBy(How.BYTECODE)
                .gives("thrown", "threw java.lang.IllegalStateException: no");
        cases.rule("~$Task.run = throw Error()").gives("inLambda", "4").skips(documented("on OpenJ9 no rule can"));
        cases.rule("~.slow = 1 timeout 1s").rejected(documented("`timeout` is refused"));
        cases.rule("java.lang.Math.sqrt = 0").rejected("intrinsic");
        cases.rule("java.lang.Math.floorMod(int, int) = 5 from ~.unmarked").gives("unmarked", "5");
        cases.runOn(renamedJvm());
    }

    @Test(platforms = Platform.LINUX)
    public void theJavaApiRefusesByName() {
        Result result = renamedJvm().options("unstick").args("answered", "unstuck", "forced", "hasRealClock").run();
        result.expectOutLine("answered: 3").report().rule(1).expectServedBy(How.BYTECODE);
        String noUnstick = documented("`unstick` does not work");
        result.expectErrLine("warning", noUnstick).expectOutLine("unstuck", noUnstick);
        result.expectOutLine("forced", engine() == Engine.FORCE ? "not alive" : documented("on OpenJ9 Force"));
        result.expectOutLine("hasRealClock: true").expectErrLine("hasRealClock", documented("it was running"));
    }

    /** HotSpot would answer the signal by opening its socket, or with a thread dump. */
    @Test(platforms = Platform.LINUX, engines = Engine.AUTO)
    public void attachIsRefusedWhereTheLibraryOfOpenJ9IsMapped() {
        Child child = java("programs.platform.Mapping").withoutAgent().args(file("libj9vm29.so").toString()).start();
        child.awaitLine("mapped");
        earlyret("attach", child.pid()).run().expectRefusal(documented("is OpenJ9"));
        Check.that(!Files.exists(Paths.get("/tmp/.java_pid" + child.pid())), "the attach listener was started");
        child.finish().expectStatus(0).expectOut("mapped");
    }

    /** The manual's message that starts so. */
    private String documented(String start) {
        String page = Disk.read(sources().resolveSibling("docs/openj9.md"));
        int from = page.indexOf("| " + start);
        Check.that(from >= 0, "the manual has no message that starts with " + start);
        return page.substring(from + 2, page.indexOf(" |", from));
    }

    /** HotSpot ignores -Djava.vm.name, so this runs a copy of its library in which the name is overwritten. */
    private Jvm renamedJvm() {
        Path libraries = Jdk.HOME.resolve(Jdk.VERSION == 8 ? "jre/lib" : "lib");
        Path home = Disk.unchecked(() -> libraries.toRealPath()).getParent();
        Path library = Disk.find(home.resolve("lib"), "/server/libjvm.so").get(0);
        Path copy = linkAllBut(library, home, directory().resolve("runtime"));
        String bytes = new String(Disk.unchecked(() -> Files.readAllBytes(library)), StandardCharsets.ISO_8859_1);
        String name = System.getProperty("java.vm.name") + '\0';
        String padded = new String(Arrays.copyOf("Eclipse OpenJ9 VM".toCharArray(), name.length()));
        Disk.write(copy, bytes.replace(name, padded).getBytes(StandardCharsets.ISO_8859_1));
        return java(WORK).withApi().flags("-XXaltjvm=" + copy.getParent());
    }

    /** The library finds the rest of the runtime from where it lies. Gives the place that is left for it. */
    private static Path linkAllBut(Path library, Path from, Path to) {
        if (from.equals(library)) {
            return to;
        }
        Path next = from.resolve(from.relativize(library).getName(0));
        Disk.directory(to);
        for (Path entry : Disk.list(from)) {
            if (!entry.equals(next)) {
                Disk.unchecked(() -> Files.createSymbolicLink(to.resolve(entry.getFileName()), entry));
            }
        }
        return linkAllBut(library, next, to.resolve(next.getFileName()));
    }
}
