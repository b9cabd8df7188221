package tests.engines;

import harness.Cases;
import harness.Engine;
import harness.Result;
import harness.Table;
import harness.Test;
import harness.TestCase;
import java.util.Collections;

/** Rules hold however the JVM comes to run a method, and leave the rest of the program as it was. */
public final class ExecutionTest extends TestCase {
    private static final String HOT = "programs.engines.Hot";
    private static final String BODIES = "programs.engines.Bodies";
    private static final String INITIALISERS = "programs.engines.Initialisers";

    @Test(allModes = true)
    public void compiledCallersGetTheForcedValue() {
        Cases cases = new Cases(HOT);
        for (String rule : new String[] {"aBoolean = true", "aByte = -2", "aChar = 65535", "aShort = -4", "anInt = 5",
                "aLong = 6000000000", "aFloat = 7.5", "aDouble = 8.5", "aString = \"nine\"", "nothing = void"}) {
            cases.rule("~." + rule).counts(16_000, 16_000);
        }
        cases.probe("missedCalls", "0");
        cases.rule("~.flips = 1 after 20000 times 5000").gives("forcedOnceHot", "5000");
        cases.rule("~.Square.sides = 1").gives("armedOnceHot", "0 then 16000");
        cases.runOn(java(HOT).flags("-Xbatch")).expectQuiet();
    }

    @Test(allModes = true)
    public void monitorsAreReleasedAndUnforcedCallsRunAsWritten() {
        Cases cases = new Cases(BODIES);
        cases.rule("~.locked = 1").gives("callersMonitor", "[1, true]");
        cases.rule("~.lockedThrows = throw new java.lang.IllegalStateException()");
        cases.rule("~.classLocked = 2")
                .gives("monitors", "[1, [threw java.lang.IllegalStateException], 2, false, false]");
        cases.rule("~.guarded = 1 times 1").gives("finallyBlocks", "[1, 0, 0, 1]");
        cases.rule("~.indirect = 1").gives("indirectCalls", "[1, 1]");
        cases.rule("~.branching = \"forced\" when n < 0").gives("branches", "[one, few, many, none, 2, forced]");
        cases.rule("~.lineNumber = proceed").gives("linesApart", "1");
        cases.runOn(java(BODIES)).expectQuiet();
    }

    @Test(allModes = true)
    public void classesAreInitialisedWhenJavaSays() {
        Cases cases = new Cases(INITIALISERS);
        cases.rule("~.Owner.level = HIGH");
        cases.rule("~.Owner.product = new ~.Product()");
        cases.rule("~.Owner.inspect = 1 when product.size == 0");
        cases.probe("afterLinking", "[]");
        cases.probe("afterCalls", "[HIGH, 0, [Owner, Level], true, [Owner, Level, Product]]");
        cases.rule("~.Slow.value = 1").gives("whileInitialising", "[1, [1, true]]").counts(20_002, 20_002);
        cases.runOn(java(INITIALISERS).flags("-Xbatch"));
    }

    @Test
    public void aMethodAtTheSizeLimitFiresOrIsReported() {
        Table table = new Table(this, "Huge");
        // Two bytes, three for each increment, and two more: 65,533 of the 65,535 that a method may have.
        table.member("static int huge() { int n = 0; " + String.join("", Collections.nCopies(21_843, "n++;"))
                + " return n; }");
        table.row("int", "2").gives("2");
        Cases.Rule rule = table.cases().rule("~.hug* = 1");
        if (engine() != Engine.PATCH) {
            rule.gives("huge", "1");
            table.run().expectQuiet();
        } else {
            rule.gives("huge", "21843").skips("huge", "65535");
            table.run().expectErrLine("earlyret:", "huge", "65535");
        }
    }

    @Test
    public void onlyAHotRuleUnderForceSuggestsPatch() {
        Result hot = greet(100_000);
        if (engine() == Engine.FORCE) {
            hot.expectErrLine("earlyret:", "engine=patch");
            greet(99_999).expectQuiet();
        } else {
            hot.expectQuiet();
        }
    }

    private Result greet(int times) {
        return java("programs.basics.Repeats").rules("programs.basics.Greeter.greet = null")
                .args(String.valueOf(times)).run();
    }
}
