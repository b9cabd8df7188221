package tests.cli;

import harness.Check;
import harness.Command;
import harness.Disk;
import harness.Engine;
import harness.Jdk;
import harness.Platform;
import harness.Programs;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

public final class CheckTest extends TestCase {
    private static final String CATALOG = "programs.listing.Catalog";
    private static final String JDK_RULE = "java.io.File.getUsableSpace = 0";

    @Test(engines = Engine.AUTO)
    public void acceptsRulesThatFitAndRunsNoneOfTheProgram() {
        file("good.rules",
                CATALOG + ".kind = BOOK",
                CATALOG + ".open = new " + CATALOG + "()",
                CATALOG + ".open = " + CATALOG + ".open()",
                CATALOG + ".find(long, String...) = [\"a\"] when id == 42 && tags.length > 0",
                CATALOG + ".rating = 5 when this != null");
        check("-f", "good.rules", "-e", JDK_RULE).run().expectStatus(0).expectQuiet();
        Check.that(!Files.exists(directory().resolve("ran")), "the program's code ran");
    }

    @Test(engines = Engine.AUTO)
    public void linksInterfacesThatNothingHasUsed() {
        earlyret("check", "-e", "java.sql.Connection.isValid = false",
                "-e", "java.nio.file.Files.lines = java.util.stream.Stream.empty()").run().expectStatus(0)
                .expectOutLine("java.sql.Connection.isValid(I)Z");
    }

    @Test(engines = Engine.AUTO)
    public void showsAllErrorsAtOnce() {
        file("bad.rules",
                "a.B.m = = 7",
                CATALOG + ".rating = 300",
                CATALOG + ".open = null",
                CATALOG + ".ratnig = 1",
                "a.B.m = 7 chance 1.5",
                CATALOG + ".checksum = 1",
                "programs.listing.Catalgo.kind = null");
        Result result = check("-f", "bad.rules", "-e", "java.io.File.getUsableSpace = true").run();
        result.expectStatus(1).expectErrLine("bad.rules:1:9").expectErrLine("bad.rules:5:18")
                .expectErrLine("Catalog.rating", "byte", "300")
                .expectErrLine("did you mean", "rating")
                .expectErrLine("checksum", "native")
                .expectErrLine("Catalgo")
                .expectErrLine("getUsableSpace", "long", "boolean");
        Check.equal(7, Check.linesWith(result.err, "error:").size(), "errors");
    }

    @Test(engines = Engine.AUTO)
    public void findsEachKindOfSyntaxError() {
        String[] rules = {"a.B.m", "a.B.m =", "= 7", "a.B.m(int = 7", "a.B.m(Q)V = 7", "a.B.m = \"open",
            "a.B.m = \"\\q\"", "a.B.m = 'ab'", "a.B.m = [1, 2", "a.B.m = 7 8", "a.B.m = 7 when",
            "a.B.m = 7 when (arg0 == 1", "a.B.m = 7 times -1", "a.B.m = 7 every 0", "a.B.m = 7 delay 5",
            "a.B.m = 7 for 5 parsecs", "a.B.m = throw"};
        file("syntax.rules", rules);
        Result result = earlyret("check", "-f", "syntax.rules").run().expectStatus(1);
        for (int line = 1; line <= rules.length; line++) {
            result.expectErrLine("syntax.rules:" + line + ":");
        }
        Check.equal(rules.length, Check.linesWith(result.err, "^").size(), "carets");
    }

    @Test(engines = Engine.AUTO)
    public void readsFoldersAndDirectoriesOfJars() throws IOException {
        Programs listing = programs("programs.listing");
        Files.copy(listing.jar, Disk.directory(directory().resolve("my libs")).resolve("listing.jar"));
        for (String classPath : new String[] {listing.classes.toString(), "my libs/*"}) {
            earlyret("check", "--class-path", programs("programs.basics").jar + File.pathSeparator + classPath,
                    "-e", CATALOG + ".rating = 5", "-e", "programs.basics.Greeter.greet = null")
                    .run().expectStatus(0).expectQuiet();
        }
    }

    @Test(engines = Engine.AUTO, platforms = {Platform.LINUX, Platform.MACOS})
    public void findsTheJdkInJavaHomeOrElseOnThePath() throws IOException {
        Path bin = Disk.directory(directory().resolve("bin"));
        earlyret("check", "-e", JDK_RULE).env("PATH", bin.toString()).run().expectStatus(0);
        earlyret("check", "-e", JDK_RULE).env("PATH", bin.toString()).unset("JAVA_HOME").run()
                .expectRefusal("JAVA_HOME");

        Files.createSymbolicLink(bin.resolve("java"), Paths.get(Jdk.tool("java")));
        earlyret("check", "-e", JDK_RULE).env("PATH", bin.toString()).unset("JAVA_HOME").run().expectStatus(0);
        earlyret("check", "-e", JDK_RULE).env("JAVA_HOME", directory().resolve("no-jdk").toString()).run()
                .expectRefusal("no-jdk");
    }

    @Test(engines = Engine.AUTO, platforms = Platform.LINUX)
    public void namesAnEntryThatTheLocaleCannotSpell() throws IOException {
        Files.copy(programs("programs.listing").jar, directory().resolve("café.jar"));
        earlyret("check", "--class-path", "café.jar", "-e", CATALOG + ".rating = 5").env("LC_ALL", "C").run()
                .expectRefusal("café.jar", "LC_ALL");
    }

    private Command check(String... arguments) {
        return earlyret("check", "--class-path", programs("programs.listing").jar.toString()).args(arguments);
    }
}
