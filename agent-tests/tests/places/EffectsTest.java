package tests.places;

import harness.Cases;
import harness.Check;
import harness.Engine;
import harness.Result;
import harness.Test;
import harness.TestCase;

public final class EffectsTest extends TestCase {
    private static final String EFFECTS = "programs.places.Effects";

    private final Cases cases = new Cases(EFFECTS);

    @Test(allModes = true)
    public void rulesChangeACallAndLetItGoOn() {
        statements();
        laterRules();
        nestedCalls();
        rule("waits = continue delay 20ms..30ms chance 100%").gives("waits", "true").counts(1, 1);
        Result result = cases.runOn(java(EFFECTS));
        Check.equal(1, Check.linesWith(result.err, "meet the rule twice").size(), "warnings in " + result.err);
        result.expectErrLine("Methods.fetch() calls", "`outermost`");
    }

    @Test
    public void aWrapperEarnsAWarning() {
        java(EFFECTS).rules(EFFECTS + ".Store.read = 1 every 2").args("read").run().expectOut("read: [1, 1, 1, 1]")
                .expectErrLine("Cache.read() calls", "`outermost`");
    }

    @Test(engines = Engine.AUTO)
    public void aNamesakeIsNoCoveredCall() {
        cases.rule("~.Disk.read = 7 in ~ outermost").gives("belowANamesake", "7").counts(1, 1);
        cases.runOn(java(EFFECTS));
    }

    private void statements() {
        rule("url = proceed do host = host.replace(\"prod\", \"test\") do arg1 = host.length()")
                .gives("url", "test.example:12").counts(1, 1);
        rule("many = proceed do b = a + 10 do c = b / 2.0 do d = 'x' do e = true do f = null")
                .gives("many", "1 11 5.5 x true null");
        rule("limited = proceed do this.limit = 9").gives("limited", "9");
        rule("ordered = n do ~.SEEN.add(n) do n = n + 1 do ~.SEEN.add(n)").gives("ordered", "[1, 2, 2]");
        rule("halfDone = continue do a = 5");
        rule("halfDone = proceed do a = 6 do b = 1 / (a - 6)").gives("halfDone", "5");
        rule("broken = 5 do n = 1 / n").gives("broken", "0")
                .reports(rule -> rule.expectCounts(1, 0).expectError("ArithmeticException"));
    }

    private void laterRules() {
        rule("chained = continue do n = n * 10").counts(2, 2);
        rule("chained = -n when n == 10").counts(2, 1);
        rule("chained = continue do n = n + 1").gives("chained", "[-10, 51]").counts(2, 1);
        rule("stopped = proceed");
        rule("stopped = 5").gives("stopped", "1").counts(1, 0);
        rule("third = 1 chance 0%");
        rule("third = 2 chance 0%");
        rule("third = 3 from ~.Methods.third").gives("third", "0").counts(1, 0);
    }

    private void nestedCalls() {
        rule("query = 1 every 2 outermost").gives("query", "[0, 1, 0, 1]").counts(4, 2);
        rule("fetch = 1 every 2").gives("fetch", "[1, 1, 1, 1]").counts(8, 4)
                .reports(rule -> Check.contains(rule.json.get("warnings").strings().get(0), "`outermost`"));
        cases.rule("~.Store.read = 1 every 2 outermost").gives("read", "[0, 1, 0, 1]").counts(4, 2);
        rule("depth = result * 10 on return outermost").gives("depth", "30").counts(1, 1);
        rule("levels = result * 10 on return in ~ outermost").gives("levels", "30").counts(1, 1);
        rule("referred = result * 10 on return in ~ outermost").gives("referred", "30").counts(1, 1);
    }

    private Cases.Rule rule(String text) {
        return cases.rule("~.Methods." + text);
    }
}
