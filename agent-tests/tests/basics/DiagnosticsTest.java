package tests.basics;

import harness.Check;
import harness.Engine;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** Nothing fails silently. */
public final class DiagnosticsTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";

    @Test(engines = Engine.AUTO)
    public void aSyntaxErrorIsPointedAtAndStopsTheJvm() {
        String rule = "a.B.m = 7 tims 2";
        file("my.rules", "# a comment", "", "a.B.fine = 1", rule);
        java(GREETER).options("rules=my.rules").args("ann").command().run()
                .expectRefusal("earlyret: error:", "my.rules:4:11", "times").expectCaret(rule, 11);
        java(GREETER).options(rule).args("ann").command().run().expectRefusal().expectCaret(rule, 11);
    }

    @Test
    public void aMismatchIsLoggedWithItsFixAndTheProgramGoesOn() {
        Result result = java(GREETER).rules(GREETER + ".greet = 7", GREETER + ".neverCalled = true").args("ann").run();
        result.expectOut("hello ann")
                .expectErrLine("earlyret: error:", "Greeter.greet", "String", "int")
                .expectErrLine("earlyret: error:", "Greeter.neverCalled", "int", "boolean");
        result.report().rule(1).expectRejected("String", "int", "\"");
    }

    @Test
    public void eachRuleThatNeverFiredIsExplainedAtExit() {
        Result result = java(GREETER).rules(
                "programs.basics.Greter.greet = null",
                GREETER + ".gret = null",
                GREETER + ".neverCalled = 2",
                GREETER + ".greet = null when arg0 == \"nobody\"",
                "unlike.anything.Qzxwvk.method = 1",
                GREETER + ".greet = \"forced\"").args("ann").run().expectOut("forced");

        Check.contains(suggestion(warning(result, "Greter.greet", "never loaded")), GREETER);
        Check.contains(suggestion(warning(result, "Greeter.gret", "no such method")), "greet");
        warning(result, "Greeter.neverCalled", "never called");
        warning(result, "nobody", "never true");
        Check.lacks(warning(result, "Qzxwvk", "never loaded"), "did you mean");
        Check.equal(5, Check.linesWith(result.err, "never fired").size(), "rules explained");

        result.report().rule(1).expectState("waiting");
        result.report().rule(2).expectRejected("gret");
        result.report().rule(3).expectState("armed").expectCounts(0, 0);
        result.report().rule(4).expectState("armed").expectCounts(1, 0);
    }

    private static String warning(Result result, String rule, String reason) {
        return Check.lineWith(result.err, "earlyret: warning:", rule, "never fired", reason);
    }

    private static String suggestion(String warning) {
        Check.contains(warning, "did you mean");
        return warning.substring(warning.indexOf("did you mean"));
    }
}
