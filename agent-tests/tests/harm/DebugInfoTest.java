package tests.harm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Test;
import harness.TestCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The names of parameters and locals in a class file. */
public final class DebugInfoTest extends TestCase {
    private static final String NAMED = "programs.harm.Named";
    private static final String ONE_LOCAL = "programs.harm.OneLocal";

    @Test
    public void parameterNamesOutlastARuleGivenAtStartUp() {
        Child child = javaFrom(compile(NAMED, "-parameters"), NAMED).options("log=debug")
                .rules(NAMED + ".armed = 7 when amount == 1 times 1").start();
        Check.equal("owner amount account 7", child.ask(""), "while armed");
        child.awaitErrLine("disarmed");
        Check.equal("owner amount account 0", child.ask(""), "once spent");
        child.finish().expectStatus(0);
    }

    @Test
    public void aConditionReadsAParameterThatTheLocalVariableTableOmits() throws IOException {
        Path classes = compile(ONE_LOCAL, "-g");
        Path file = classes.resolve("programs/harm/OneLocal.class");
        String original = new String(Files.readAllBytes(file), ISO_8859_1);
        // A table of 22 bytes and two entries. The first, for slot 0 over code 0..4, becomes slot 1 over 2..4.
        String edited = original.replaceFirst("(?s)(\0\0\0\26\0\2)\0\0\0\4(....)\0\0", "$1\0\2\0\2$2\0\1");
        Check.that(!edited.equals(original), "javac wrote another LocalVariableTable");
        Disk.write(file, edited.getBytes(ISO_8859_1));
        javaFrom(classes, ONE_LOCAL).rules(ONE_LOCAL + ".copy = 7 when arg0 == 5").run()
                .expectOut("4 7").expectQuiet().report().rule(1).expectCounts(2, 1);
    }
}
