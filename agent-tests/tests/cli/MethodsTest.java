package tests.cli;

import harness.Check;
import harness.Engine;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.nio.file.Files;
import java.nio.file.Path;

public final class MethodsTest extends TestCase {
    private static final String CATALOG = "programs.listing.Catalog";

    @Test(engines = Engine.AUTO)
    public void describesEachMethodAndRunsNoneOfTheProgram() {
        methods(jar(), CATALOG + ".*").expectStatus(0)
                .expectOutLine("Catalog.find(", "List", "(J[Ljava/lang/String;)Ljava/util/List;", "public", "tags")
                .expectOutLine("Catalog.find(", "int", "(Ljava/lang/String;)I", "private", "synchronized", "title")
                .expectOutLine("Catalog.open()", "static")
                .expectOutLine("Catalog.compareTo(", "(Ljava/lang/Object;)I", "bridge", "synthetic")
                .expectOutLine("Catalog.checksum()", "native");
        Check.that(!Files.exists(directory().resolve("ran")), "the program's code ran");
    }

    @Test(engines = Engine.AUTO)
    public void eachLineStartsWithATargetForThatMethodAlone() {
        String overloads = methods(jar(), CATALOG + ".find").expectStatus(0).out;
        Check.equal(2, Check.linesWith(overloads, "Catalog.find(").size(), "overloads");
        // Each value fits only its own overload.
        earlyret("check", "--class-path", jar().toString(),
                "-e", target(overloads, "tags") + " = [\"a\"]",
                "-e", target(overloads, "title") + " = 7",
                "-e", target(methods(jar(), CATALOG + ".Kind.valueOf").out, "Kind.valueOf(") + " = BOOK")
                .run().expectStatus(0).expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void parameterNamesNeedNoDebugInformation() {
        methods(compile(CATALOG, "-g:none", "-parameters"), CATALOG + ".find(String)").expectOutLine("find(", "title");
        Check.lacks(methods(compile(CATALOG, "-g:none"), CATALOG + ".find(String)").expectOutLine("find(").out,
                "title");
    }

    @Test(engines = Engine.AUTO)
    public void listsTheJdksMethodsAndWhyOneCannotBeForced() {
        earlyret("methods", "java.io.File.get*Space").run().expectStatus(0)
                .expectOutLine("java.io.File.getUsableSpace()", "long", "()J")
                .expectOutLine("java.io.File.getFreeSpace()");
        earlyret("methods", "java.lang.Math.sqrt").run().expectStatus(0).expectOutLine("sqrt(double)", "intrinsic");
    }

    @Test(engines = Engine.AUTO)
    public void aTargetThatMatchesNothingIsAnError() {
        methods(jar(), CATALOG + ".ratnig").expectRefusal("ratnig").expectErrLine("did you mean", "rating");
        methods(jar(), "no.such.Type.method").expectRefusal("no.such.Type");
    }

    private Path jar() {
        return programs("programs.listing").jar;
    }

    private Result methods(Path classPath, String target) {
        return earlyret("methods", "--class-path", classPath.toString(), target).run();
    }

    private static String target(String listing, String... fragments) {
        String line = Check.lineWith(listing, fragments);
        return line.substring(0, line.indexOf(')') + 1);
    }
}
