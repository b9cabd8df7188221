package tests.values;

import harness.Cases;
import harness.Check;
import harness.Platform;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.List;

public final class ActionsTest extends TestCase {
    private static final String ACTIONS = "programs.values.Actions";

    private final Cases cases = new Cases(ACTIONS);

    @Test(allModes = true)
    public void areEvaluatedForEachCall() {
        cases.rule("~.fluent = this");
        cases.rule("~.secondArgument = second").gives("receiver", "[true, 8L]");
        cases.rule("~.notAnActions = this").rejected("String", "Actions");

        cases.rule("~.object = new java.lang.Object()");
        cases.rule("~.list = [\"a\"]");
        cases.rule("~.array = [1]").gives("afresh", "[true, true, int[]{1}]");
        cases.rule("~.field = ~.changing").gives("fieldReadEachTime", "[5, 10]");
        cases.rule("~.counted = proceed").gives("proceeds", "[1, 2]").counts(2, 2);

        cases.rule("~.catchesEverything = throw new java.lang.IllegalStateException(\"out\")")
                .gives("catchesEverything", "threw java.lang.IllegalStateException: out");
        cases.rule("~.fails = throw new java.lang.IllegalStateException()")
                .gives("failureOrigin", "[fails, failureOrigin]");
        cases.rule("~.wide = j when a == -1 && h == \"h\" && i == 9.5 delay 1ms").gives("manyArguments", "[j, real]");
        cases.runOn(java(ACTIONS));
    }

    @Test
    public void anUndeclaredCheckedExceptionIsThrownWithAWarning() {
        String thrown = "threw java.io.FileNotFoundException: gone";
        cases.rule("~.declares = throw new java.io.FileNotFoundException(\"gone\")").gives("declares", thrown);
        cases.rule("~.declaresNothing = throw new java.io.FileNotFoundException(\"gone\")")
                .gives("declaresNothing", thrown);
        Result result = cases.runOn(java(ACTIONS));
        result.expectErrLine("earlyret: warning:", "declaresNothing", "FileNotFoundException");
        Check.equal(1, Check.linesWith(result.err, "earlyret: warning:").size(), "warnings");
    }

    @Test
    public void theRealMethodRunsIfBuildingTheValueThrows() {
        cases.rule("~.builtByFailingFactory = ~.failingFactory()")
                .gives("builtByFailingFactory", "real")
                .gives("builtByFailingFactory", "real")
                .reports(rule -> rule.expectError("IllegalStateException", "factory broke"));
        cases.runOn(java(ACTIONS)).expectErrLine("earlyret: error:", "factory broke");
    }

    @Test
    public void javaThatTheAgentRunsTriggersNoRule() {
        cases.rule("~.name = ~.decoratedName()").gives("name", "<real name>").counts(1, 1);
        cases.rule("~.builtByHelper = ~.helper()").gives("builtByHelper", "real helper");
        cases.rule("~.helper = \"forced\"").gives("helper", "forced").counts(1, 1);
        cases.runOn(java(ACTIONS)).expectQuiet();
    }

    /** Leaking even one reference a call would cost about 7 MiB of native memory, or overflow the heap. */
    @Test(timeoutSeconds = 300, platforms = Platform.LINUX)
    public void aMillionStringsAndObjectsLeaveMemoryFlat() {
        String churn = "programs.values.Churn";
        Result result = java(churn)
                .flags("-Xms32m", "-Xmx32m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
                .rules(churn + ".text = \"a forced string\"", churn + ".object = [new java.lang.Object()]")
                .run();
        result.report().rules().forEach(rule -> rule.expectCounts(1_000_000, 1_000_000));
        List<String> growthKib = Result.lines(result.out);
        Check.that(Long.parseLong(growthKib.get(0)) < 1024, "the heap grew by " + growthKib.get(0) + " KiB");
        Check.that(Long.parseLong(growthKib.get(1)) < 4096, "resident memory grew by " + growthKib.get(1) + " KiB");
    }
}
