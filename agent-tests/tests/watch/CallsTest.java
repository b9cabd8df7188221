package tests.watch;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Json;
import harness.Platform;
import harness.Result;
import harness.Test;
import java.util.List;

/** Which calls a watch shows, and that they stay as they were. */
public final class CallsTest extends WatchCase {
    @Test(engines = {Engine.FORCE, Engine.PATCH})
    public void showsWhatTheCallerGetsBesideOlderAndNewerRules() {
        startProgram(java(SUBJECT).options("control").rules(SUBJECT + ".half = 77 when arg0 == 6"));
        String trace = program.ask("trace");
        Child all = watch(".half");
        Child large = watch(".half on return when result > 50");
        Child failed = watch(".half on throw IllegalStateException");
        Check.equal(trace, program.ask("trace"), "the interrupt flag and the stack trace");
        for (String rule : new String[] {"throw new IllegalStateException(\"rule\") when arg0 == 8",
            "result + 100 on return when arg0 == 10", "-1 on throw when arg0 == 3",
            "proceed do arg0 = 2 when arg0 == 12"}) {
            earlyret("add", program.pid(), SUBJECT + ".half = " + rule).run().expectStatus(0);
        }
        expect("half 4", "2");
        expect("half 6", "77");
        expect("half 8", "rule");
        expect("half 10", "105");
        expect("half 3", "-1");
        expect("half 12", "1");
        expectCalls(stop(all), "half(1) threw java.io.IOException: odd 1", "half(4) = 2", "half(6) = 77",
                "half(8) threw java.lang.IllegalStateException: rule", "half(10) = 105", "half(3) = -1",
                "half(12) = 1");
        expectCalls(stop(large), "half(6) = 77", "half(10) = 105");
        expectCalls(stop(failed), "half(8) threw java.lang.IllegalStateException: rule");
        expect("half 6", "77");

        earlyret("add", program.pid(), SUBJECT + ".depth = 9").run().expectStatus(0);
        Child beneathRule = watch(".depth times 1");
        Check.lacks(earlyret("status", program.pid()).run().expectStatus(0).out, "shadowed");
        expect("depth 1", "9");
        expectCalls(beneathRule.awaitExit(), "depth(1) = 9");
    }

    @Test(engines = Engine.AUTO, allModes = true)
    public void followsRecursionOverridesProxiesAndCallSites() {
        startProgram();
        Child deep = watch(".depth");
        expect("depth 2000", "2000");
        List<String> levels = calls(stop(deep));
        Check.equal(2001, levels.size(), "calls");
        Check.equal("depth(1500) = 1500", levels.get(1500), "a call");
        Child outermost = watch(".depth outermost");
        Child counted = watch(".depth after 1 every 2 times 2 thread \"ma*\" chance 100% from " + SUBJECT + ".main");
        expect("depth 9", "9");
        expectCalls(stop(outermost), "depth(9) = 9");
        expectCalls(counted.awaitExit(), "depth(5) = 5", "depth(7) = 7");

        expect("taxes", "20 5 4 120");
        Child taxes = watch("$Tax.rate");
        Child atExit = watch("$Tax.rate on return");
        Child exact = watch("$Vat.rate exact");
        Child body = watch(".lambda$taxes$* when arg0 == 3");
        expect("taxes", "20 5 4 120");
        for (Child each : new Child[] {taxes, atExit}) {
            Result shown = stop(each).expectErrLine("skipped", "Lambda", "name the method that it calls");
            Check.equal("[$Vat.rate(1) = 20, $LowVat.rate(2) = 5, Proxy.rate(4) = 120]",
                    calls(shown).toString().replaceAll("[\\w.]*\\$Proxy\\d+", "Proxy"), "calls");
        }
        expectCalls(stop(exact), "$Vat.rate(1) = 20", "$Vat.rate(2) = 20", "$Vat.rate(4) = 20");
        stop(body).expectOutLine("lambda$taxes$", "(3) = 4");

        Child parsed = watch("java.lang.Integer.parseInt in " + SUBJECT + ".parse");
        Child made = watch("new java.lang.StringBuilder(String) in " + SUBJECT + ".parse times 1", "--json");
        earlyret("add", program.pid(), "java.lang.Integer.parseInt = 5 when arg0 == \"y\" in " + SUBJECT + ".parse")
                .run().expectStatus(0);
        expect("parse 41", "2 42");
        expect("parse x", "none");
        expect("parse y", "1 6");
        String call = "java.lang.Integer.parseInt";
        expectCalls(stop(parsed), call + "(\"41\") = 41", call + "(\"1\") = 1",
                call + "(\"x\") threw java.lang.NumberFormatException: For input string: \"x\"",
                call + "(\"y\") = 5", call + "(\"1\") = 1");
        Json constructor = jsonCalls(made.awaitExit()).get(0);
        Check.equal("41", constructor.get("result").string(), "the new object");
        Check.contains(constructor.get("caller").string(), SUBJECT + ".parse(");
    }

    @Test(engines = Engine.AUTO, platforms = Platform.LINUX)
    public void watchesTheJdkInAnAttachedJvmAndSurvivesAFullStack() {
        startProgram(java(SUBJECT).withoutAgent().flags("-Xss400k"));
        earlyret("attach", program.pid()).run().expectStatus(0);
        Child map = watch("java.util.HashMap.get");
        Child strings = watch("java.lang.String.*");
        expect("jdk", "7 true");
        stop(strings).expectOutLine("String.startsWith(\"needle\", 1) = true");
        stop(map).expectOutLine("HashMap.get(\"needle\") = 7");

        Child deep = watch(".depth");
        expect("depth -1", "overflow");
        expect("depth 1", "1");
        Result shown = stop(deep).expectOutLine("depth(-1) threw java.lang.StackOverflowError")
                .expectOutLine("depth(1) = 1");
        Check.equal(status(program).rule(3).fired(), calls(shown).size() + lost(shown), "printed and lost");
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void followsVirtualThreadsFromCarrierToCarrier() {
        startProgram();
        Child naps = watch(".nap times 200", "--json");
        expect("virtual 200", "19900");
        List<Json> calls = jsonCalls(naps.awaitExit());
        Check.equal(200, calls.stream().map(call -> call.get("thread_id").number()).distinct().count(), "threads");
        for (Json call : calls) {
            Check.equal(call.get("args").items().get(0).number(), call.get("result").number(), "the result");
            Check.that(call.get("nanos").number() >= 20_000_000, "shorter than its sleep: " + call);
        }
    }

    @Test(engines = Engine.AUTO)
    public void refusesWhatWouldChangeACallOrCannotBeSeen() {
        startProgram();
        String[][] refusals = {{".half = 1", "action"}, {".half delay 1s", "`delay`"}, {".half do arg0 = 1", "`do`"},
            {".half at line 3", "`at line`"}, {".hlaf", "half"}, {".half when result > 1", "`on return`"}};
        for (String[] each : refusals) {
            earlyret("watch", program.pid(), SUBJECT + each[0]).run().expectRefusal(each[1]);
        }
        earlyret("watch", program.pid(), "java.lang.System.nanoTime").run().expectRefusal("native", "`in ");

        Child fitting = watch("$Late.twice times 1");
        Child unfit = watch("$Late.twice when arg0 == \"text\"");
        expect("late", "4");
        expectCalls(fitting.awaitExit(), "$Late.twice(2) = 4");
        unfit.awaitExit().expectRefusal("rejected", "text");
    }
}
