package tests.cli;

import harness.Check;
import harness.Engine;
import harness.Javac;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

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

    @Test(engines = Engine.AUTO)
    public void takesATargetAsOtherToolsPrintIt() {
        List<String> check = new ArrayList<>(Collections.singleton("check"));
        for (String target : new String[] {"java.util.ArrayList.indexOf(Object) line: 286",
                "java/util/ArrayList.indexOf_[j]", "public int java.util.ArrayList.indexOf(java.lang.Object)",
                "java.util.ArrayList.indexOf(..)", "{@link java.util.ArrayList#indexOf(Object)}",
                "indexOf:286, ArrayList (java.util)"}) {
            Collections.addAll(check, "-e", target + " = 1 from " + target);
        }
        String checked = earlyret(check.toArray(new String[0])).run().expectStatus(0).out;
        Check.equal(6, Check.linesWith(checked, "java.util.ArrayList.indexOf(Ljava/lang/Object;)I").size(), "methods");
        String listed = earlyret("methods", "java.util.ArrayList<E>.add(E) line: 1").run().expectStatus(0).out;
        Check.equal("java.util.ArrayList.add(java.lang.Object)", target(listed, "add"), "the overload");
        Check.equal(1, Result.lines(listed).size(), "lines");
    }

    @Test(engines = Engine.AUTO)
    public void aClassIsListedWholeButIsNoRulesTarget() {
        earlyret("methods", "java.util.ArrayList").run().expectStatus(0)
                .expectOutLine("ArrayList.indexOf(").expectOutLine("ArrayList.<init>(int)");
        methods(jar(), CATALOG + ".Kind").expectStatus(0).expectOutLine("Kind.valueOf(");
        Path classes = Javac.compile(Collections.singletonList(file("Plain.java", "class Plain { void run() {} }")),
                directory().resolve("plain"));
        methods(classes, "Plain").expectStatus(0).expectOutLine("Plain.run()");
        earlyret("check", "-e", "java.util.ArrayList = 1", "-e", "java.util.Map.Entry = 1").run().expectStatus(1)
                .expectErrLine("java.util.ArrayList is a class; add a method")
                .expectErrLine("java.util.Map.Entry is a class; add a method");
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
