package tests.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import harness.Check;
import harness.Disk;
import harness.Engine;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** Rule files as editors and people save them. */
public final class RuleFilesTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";
    private static final String GREET = GREETER + ".greet";
    private static final String BOM = "\ufeff";

    @Test(engines = Engine.AUTO)
    public void layoutAndLetterCaseMakeNoDifference() {
        Result result = load((BOM + GREET + " = \"bom\" times 1\r\n"
                + "\r\n \t \r\n# a comment with \"an open quote\r\n\t# an indented one\n"
                + "\t" + GREET + "\t=\t\"tabs\"\ttimes\t1\t\n"
                + GREETER + "#greet=\"# kept\" times 1 # dropped, = \"\r\n"
                + GREET + " = \"semicolon;\" times 1;\n"
                + GREET + " = \"both\" times 1 ; # why\n"
                + GREET + " = NULL When arg0 CONTAINS \"6\" TIMES 1 Exact\n"
                + GREET + " = New java.lang.String(\"Case\") Times 1\n"
                + GREET + " = \"caf\u00e9\"").getBytes(UTF_8));
        result.expectStatus(0).expectQuiet()
                .expectOut("bom", "tabs", "# kept", "semicolon;", "both", "null", "Case", "caf\u00e9");
        Check.equal(8, result.report().rules().size(), "rules");
    }

    @Test(engines = Engine.AUTO)
    public void aFileMayHoldNoRules() {
        for (String text : new String[] {"", BOM, "# all switched off\r\n"}) {
            Result result = load(text.getBytes(UTF_8)).expectStatus(0).expectQuiet().expectOutLine("hello 1");
            Check.equal(0, result.report().rules().size(), "rules");
        }
    }

    @Test(engines = Engine.AUTO)
    public void positionsCountCharactersAsAnEditorDoes() {
        load((BOM + "a.B.m = = 7\r\n").getBytes(UTF_8)).expectRefusal("saved.rules:1:9");
        String rule = "a.B.m = \"\u00e9\u00e9\" tims 2";
        load(("# one\r\n\r\n" + rule + "\r\n").getBytes(UTF_8)).expectRefusal("saved.rules:3:14").expectCaret(rule, 14);
    }

    @Test(engines = Engine.AUTO)
    public void anotherEncodingIsNamedAsTheCause() {
        String rule = GREET + " = null\r\n";
        load((BOM + rule).getBytes(UTF_16LE)).expectRefusal("saved.rules", "UTF-16", "UTF-8");
        load((BOM + rule).getBytes(UTF_16BE)).expectRefusal("saved.rules", "UTF-16", "UTF-8");
        // Without a BOM these bytes are valid UTF-8, with a NUL after every letter.
        load(rule.getBytes(UTF_16LE)).expectRefusal("saved.rules", "UTF-16", "UTF-8");
        load((rule + "a.B.m = \"caf\u00e9\"\n").getBytes(ISO_8859_1)).expectRefusal("saved.rules:2:13", "UTF-8");
    }

    private Result load(byte[] bytes) {
        Disk.write(directory().resolve("saved.rules"), bytes);
        return java(GREETER).options("rules=saved.rules").args("1", "2", "3", "4", "5", "6", "7", "8").command().run();
    }
}
