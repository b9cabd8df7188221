package tests.values;

import harness.Cases;
import harness.Command;
import harness.Engine;
import harness.Platform;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.Collections;

/** Where the caret goes, and expressions that are as long as may be. */
public final class MistakesTest extends TestCase {
    private static final String CHAINS = "programs.values.Chains";
    /** Values for a method that takes and returns a String. A backquote marks where the caret belongs. */
    private static final String[] MARKED = {
        "`7",
        "text.trim().`lenght() + \"a\"",
        "text.`bytse.length + text",
        "\"a\" + text `* 2",
        "text.concat(`txet)",
        "text.`concat(1)",
        "`text.length ? text : null",
        "text.empty ? text : `1",
        "(`Strng) text",
        "\"\" + (List<Long>) [1, `\"b\"]",
        "\"\" + (Deep) {next: {`nxet: null}}",
        "\"\" + Duration.`ZREO",
    };

    @Test(engines = Engine.AUTO)
    public void checkAndTheAgentPointAtTheSamePlace() {
        Command check = earlyret("check", "--class-path", programs("programs.values").jar.toString());
        Cases cases = new Cases(CHAINS);
        for (String marked : MARKED) {
            String rule = CHAINS + ".text = " + marked.replace("`", "");
            check.args("-e", rule);
            cases.rule(rule).rejected(marked.replace("`", "") + "\n");
        }
        String condition = "text != null && text.length `== \"a\"";
        check.args("-e", CHAINS + ".te* = null when " + condition.replace("`", ""));
        Result offline = check.run().expectStatus(1);
        Result live = cases.runOn(java(CHAINS));
        expectCaret(offline, condition);
        for (String marked : MARKED) {
            expectCaret(offline, marked);
            expectCaret(live, marked);
        }
    }

    private static void expectCaret(Result result, String marked) {
        result.expectCaret(marked.replace("`", ""), marked.indexOf('`') + 1);
    }

    @Test
    public void theLongestChainsRunEvenIfLinkedOnASmallStack() {
        Cases cases = new Cases(CHAINS);
        cases.rule("~.sum = arg0" + repeat(" + arg0", 200)).gives("callSum", "402L");
        cases.rule("~.text = text" + repeat(".trim()", 200)).gives("callText", "a");
        cases.rule("~.choice = " + repeat("arg0 ? 1 : ", 200) + "2").gives("callChoice", "2");
        cases.rule("~.deep = " + repeat("{next: ", 64) + "null" + repeat("}", 64)).gives("callDeep", "64");
        cases.rule("~.Late.sum = arg0" + repeat(" + arg0", 200)).gives("linkOnASmallStack", "402");
        cases.runOn(java(CHAINS).flags("-Xss8m"));
    }

    /** Wine gives every thread a mebibyte at least. */
    @Test(engines = Engine.AUTO, platforms = {Platform.LINUX, Platform.MACOS})
    public void aStackThatIsTooSmallRefusesTheRule() {
        java("programs.values.SmallStacks").withApi().options("log=error").run()
                .expectOut("[1, refused for its stack]");
    }

    private static String repeat(String text, int times) {
        return String.join("", Collections.nCopies(times, text));
    }
}
