package tests.files;

import harness.Check;
import harness.Disk;
import harness.Engine;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.Collections;

/** Each stated limit can be reached, and going past it gives a message that states it. */
public final class LimitsTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";
    private static final String FORCED = GREETER + ".greet = \"forced\"";

    @Test(engines = Engine.AUTO)
    public void aFileHoldsEightMebibytes() {
        String full = "#" + repeat(".", (8 << 20) - 2 - FORCED.length()) + "\n" + FORCED;
        expectForced(full);
        load(full + "\n").expectRefusal("big.rules", "8 MiB");
    }

    @Test(engines = Engine.AUTO)
    public void thereMayBeAHundredThousandRules() {
        StringBuilder rules = new StringBuilder(FORCED + "\n");
        for (int i = 1; i < 100_000; i++) {
            rules.append("a.B").append(i / 100).append(".m").append(i).append(" = 1\n");
        }
        expectForced(rules.toString());
        Check.contains(load(rules + FORCED).expectRefusal().err.replace(",", ""), "100000");
    }

    @Test(engines = Engine.AUTO)
    public void rulesNestSixtyFourDeep() {
        expectForced(condition(64));
        expectForced(call(64));
        load(condition(65)).expectRefusal("big.rules:1:", "64", "nest");
        load(call(65)).expectRefusal("big.rules:1:", "64", "nest");
    }

    @Test(engines = Engine.AUTO)
    public void absurdNestingDoesNotOverflowTheStack() {
        int depth = 50_000;
        for (String rule : new String[] {condition(depth), call(depth), "a.B.m = " + repeat("[", depth),
                FORCED + " when " + repeat("!", depth) + "arg0"}) {
            load(rule).expectRefusal("big.rules:1:", "64", "nest");
        }
    }

    @Test(engines = Engine.AUTO)
    public void aNameHasAHundredParts() {
        expectForced(FORCED + "\na.B.m = a" + repeat(".a", 99));
        for (int parts : new int[] {101, 2000}) {
            String name = "a" + repeat(".a", parts - 1);
            load(GREETER + ".greet = " + name).expectRefusal("big.rules:1:", "100");
            load(FORCED + " when " + name + " == 1").expectRefusal("big.rules:1:", "100");
        }
    }

    private static String condition(int depth) {
        return FORCED + " when " + repeat("(", depth) + "arg0 == \"ann\"" + repeat(")", depth);
    }

    private static String call(int depth) {
        return GREETER + ".greet = " + repeat("java.lang.String.valueOf(", depth) + "\"forced\"" + repeat(")", depth);
    }

    private static String repeat(String text, int times) {
        return String.join("", Collections.nCopies(times, text));
    }

    private void expectForced(String rules) {
        load(rules).expectStatus(0).expectOut("forced").expectQuiet();
    }

    /** Without a report or warnings, which would run to megabytes. */
    private Result load(String rules) {
        Disk.write(directory().resolve("big.rules"), rules);
        return java(GREETER).withoutAgent().flags(agentFlag("log=error,rules=big.rules")).args("ann").command().run();
    }
}
