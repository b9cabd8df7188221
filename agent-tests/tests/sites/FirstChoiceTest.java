package tests.sites;

import static harness.How.BREAKPOINT;
import static harness.How.BYTECODE;

import harness.Cases;
import harness.Engine;
import harness.How;
import harness.Table;
import harness.Test;
import harness.TestCase;
import java.util.Collections;

/** How a method is served when its rule is first armed. */
public final class FirstChoiceTest extends TestCase {
    private static final String CHOICES = "programs.sites.Choices";
    /** 65,534 of the 65,535 bytes that a method may have. */
    private static final String HUGE =
            "static int huge(int n) { " + String.join("", Collections.nCopies(21_844, "n++;")) + " return n; }";
    private static final String LOOP = "static int loop(int n) { do { n--; } while (n > 0); return n; }";

    @Test
    public void followsTheRuleAndTheMethod() {
        How usual = engine() == Engine.PATCH ? BYTECODE : BREAKPOINT;
        How whenCostly = engine() == Engine.FORCE ? BREAKPOINT : BYTECODE;
        Cases cases = new Cases(CHOICES);
        cases.rule("~.Plain.value = 7").gives("plain", "7").servedBy(usual);
        cases.rule("~.WithClauses.value = 7 when ~.open thread \"main\" from ~.withClauses chance 1 for 1h")
                .gives("withClauses", "7").servedBy(usual);
        cases.rule("~.TestsArgument.value = 7 when n == 1").gives("testsArgument", "7").servedBy(whenCostly);
        cases.rule("~.ReturnsArgument.value = arg0").gives("returnsArgument", "7").servedBy(whenCostly);
        cases.rule("~.ReadsThis.value = 7 when this.size == 3").gives("readsThis", "7").servedBy(whenCostly);
        cases.rule("~.Loop.value = 7").gives("loop", "7").counts(1, 1).servedBy(BYTECODE);
        cases.rule("~.Shared.plain = 7").servedBy(whenCostly);
        cases.rule("~.Shared.tested = 8 when n == 1").gives("shared", "[7, 8]").servedBy(whenCostly);
        cases.runOn(java(CHOICES)).expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void aSynchronizedMethodGetsAPrologueAndALambdaNever() {
        Cases cases = new Cases(CHOICES);
        cases.rule("~.Locked.value = 7").gives("locked", "7").servedBy(BYTECODE);
        cases.rule("~.Task.run = 7 when arg0 == 1").gives("tasks", "[7, 0, 7]")
                .reports(rule -> rule.expectSite("Lambda", BREAKPOINT, 2, 1).expectSite("Named", BYTECODE, 1, 1));
        cases.runOn(java(CHOICES)).expectQuiet();
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void aHiddenClassGetsABreakpointWhateverItsRuleReads() {
        Cases cases = new Cases("programs.virtual.Virtual");
        cases.rule("~.Secret.getAsInt = 1 when this != null").gives("hiddenClass", "1")
                .reports(rule -> rule.expectSite("Template", BREAKPOINT, 1, 1));
        cases.runOn(java("programs.virtual.Virtual")).expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void aMethodTooLargeForAPrologueKeepsItsClassOnBreakpoints() {
        Table table = new Table(this, "TooLarge");
        table.member(HUGE);
        table.member("static int small(int n) { return 0; }");
        table.member("static int sum() { int sum = 0;"
                + " for (int i = 0; i < 3000; i++) { sum += small(1); } return sum + huge(1); }");
        table.cases().rule("~.small = 1 when n == 1").counts(3000, 3000).servedBy(BREAKPOINT);
        table.cases().rule("~.huge = 2 when n == 1").gives("sum", "3002").counts(1, 1).servedBy(BREAKPOINT);
        table.run();
    }

    @Test(engines = {Engine.AUTO, Engine.FORCE})
    public void theOlderRuleWinsWhereAClassWouldNeedBothWays() {
        Table table = new Table(this, "BothWays");
        for (String name : new String[] {"HugeFirst", "LoopFirst"}) {
            table.member("static final class " + name + " { " + HUGE + " " + LOOP + " }");
            table.member("static int[] call" + name + "() { return new int[] {"
                    + name + ".huge(0), " + name + ".loop(3)}; }");
        }
        Cases cases = table.cases();
        cases.rule("~.HugeFirst.huge = 7").gives("callHugeFirst", "int[]{7, 0}").servedBy(BREAKPOINT);
        cases.rule("~.HugeFirst.loop = 8").rejected("HugeFirst");
        cases.rule("~.LoopFirst.loop = 8").gives("callLoopFirst", "int[]{21844, 8}").servedBy(BYTECODE);
        cases.rule("~.LoopFirst.huge = 7").rejected("LoopFirst");
        table.run();
    }
}
