package tests.places;

import harness.Cases;
import harness.How;
import harness.Test;
import harness.TestCase;

public final class ExitsTest extends TestCase {
    private static final String EXITS = "programs.places.Exits";

    private final Cases cases = new Cases(EXITS);

    @Test(allModes = true)
    public void rulesActAsAMethodLeaves() {
        returns();
        exceptions();
        beyondOneMethod();
        refusals();
        cases.runOn(java(EXITS));
    }

    private void returns() {
        rule("branches = result * 2 on return when result > 100").gives("branches", "[10, 400, 600, -1]").counts(4, 2)
                .servedBy(How.BYTECODE);
        rule("overwrites = result * 100 + n * 10 + name.length() on return").gives("overwrites", "1242L");
        rule("wide = result + d + f.length() on return when e == 5").gives("wide", "25.0");
        rule("catchesAll = throw new Error(result) on return")
                .gives("catchesAll", "threw java.lang.Error: real").counts(1, 1);
        rule("commit = throw new IllegalStateException(\"reply lost\") on return")
                .gives("commit", "[finally, committed, threw java.lang.IllegalStateException: reply lost]");
        rule("locked = result + this.field on return").gives("locked", "[6, false]");
        rule("hot = 3 on return when result == 1").gives("hot", "300000L").counts(200_000, 100_000);
        rule("faulty = result.trim() on return").gives("faulty", "null")
                .reports(rule -> rule.expectCounts(1, 0).expectError("NullPointerException"));
    }

    private void exceptions() {
        rule("fails = thrown.getMessage() on throw java.io.IOException")
                .gives("fails", "[real, gone, threw java.lang.IllegalStateException: broken]").counts(1, 1);
        rule("recovers = \"no\" on throw").gives("recovers", "recovered").counts(0, 0);
        rule("wraps = 1 on return").state("armed").counts(0, 0);
        rule("wraps = throw new RuntimeException(thrown) on throw")
                .gives("wraps", "threw java.lang.RuntimeException: java.lang.IllegalStateException: inner");
        rule("watched = proceed on throw do ~.SEEN.add(thrown.getMessage())")
                .gives("watched", "[seen, watched]");
        rule("everywhere = 1 when n < 0").counts(3, 1);
        rule("everywhere = 2 on throw").counts(1, 1);
        rule("everywhere = result + 100 on return").gives("everywhere", "[1, 2, 102]").counts(1, 1);
    }

    private void beyondOneMethod() {
        cases.rule("~.Base.size = result * 10 on return").gives("overrides", "[10, 20]").counts(2, 2);
        cases.rule("~.Source.next = 5 on return").gives("lambda", "1").skips("Lambda", "name the method");
    }

    private void refusals() {
        rule("hot = result").rejected("`result`");
        rule("commit = void on return when result == null").rejected("`result`");
        rule("hot = 1 on throw String").rejected("java.lang.String is not a java.lang.Throwable");
        rule("hot = proceed on return do n = 1").rejected("`n`");
        cases.rule("java.lang.System.nanoTime = 0 on return").rejected("native", "`in ");
    }

    private Cases.Rule rule(String text) {
        return cases.rule("~.Methods." + text);
    }
}
