package tests.places;

import harness.Cases;
import harness.Check;
import harness.Engine;
import harness.Result;
import harness.Test;
import harness.TestCase;

public final class CallSitesTest extends TestCase {
    private static final String SITES = "programs.places.CallSites";

    private final Cases cases = new Cases(SITES);

    @Test(allModes = true)
    public void rulesActWhereTheTargetIsCalled() {
        whatHasNoBytecode();
        constructors();
        afterTheCall();
        receivers();
        lambdasAndReferences();
        callers();
        refusals();
        cases.runOn(java(SITES));
    }

    @Test
    public void rulesComeAndGoOnCodeThatHasRun() {
        Result result = java("programs.places.Live").withApi().run();
        result.expectOut("0 2 1", "-2 2 1", "0 2 1", "-4 2 1", "0 21 1", "0 2 1", "0 2 1");
        result.expectErrLine("warning", "thread \"main\" is already in programs.places.Live.show", "old code");
    }

    @Test(engines = Engine.AUTO)
    public void checkFindsTheCallsOffline() {
        String classes = programs("programs.places").classes.toString();
        Result result = earlyret("check", "--cp", classes,
                "-e", "java.lang.System.nanoTime = 0 in programs.places.CallSites",
                "-e", "java.lang.System.gc = void in programs.places.**",
                "-e", "java.lang.System.nanoTime = 0 in programs.places.Missing").run().expectStatus(1);
        Check.contains(result.out, "java.lang.System.nanoTime()J in " + SITES + ".natives()", SITES + ".references()");
        result.expectErrLine("no code of programs.places.**", "calls the method")
                .expectErrLine("no class matches programs.places.Missing");
    }

    private void whatHasNoBytecode() {
        cases.rule("java.lang.Runtime.availableProcessors = ~.CORES in ~.natives")
                .covers("java.lang.Runtime.availableProcessors()I in ~.natives()Ljava/lang/Object;");
        cases.rule("java.lang.System.nanoTime = 5 in ~.natives").gives("natives", "[64, 5L]").counts(1, 1);
        cases.rule("java.lang.Long.bitCount = 1 in ~.bits").gives("intrinsic", "300000L").gives("elsewhere", "3")
                .counts(300_000, 300_000);
        cases.rule("java.lang.Thread.sleep = void in ~.Worker").gives("sleeps", "rested").counts(1, 1);
    }

    private void constructors() {
        cases.rule("new java.io.FileInputStream = throw new java.io.FileNotFoundException(\"gone\") in ~.failsToOpen")
                .gives("failsToOpen", "caught gone");
        cases.rule("new ~.Box(Object) = new ~.Box(\"b\") in ~.replacesNew when arg0 == \"a\"")
                .gives("replacesNew", "box of box of b").counts(2, 1);
        cases.rule("new ~.Box = new ~.Box(result) on return in ~.Crate times 1")
                .gives("beforeSuper", "box of box of box of 1").counts(1, 1);
    }

    private void afterTheCall() {
        cases.rule("java.lang.Integer.parseInt = 100 on throw NumberFormatException in ~.midExpression")
                .gives("midExpression", "box of 166!").counts(1, 1);
        cases.rule("java.lang.String.toUpperCase = result + this on return in ~.editsResult")
                .gives("editsResult", "AaBb").counts(2, 2);
        cases.rule("java.lang.String.substring = proceed in ~.changesArguments do arg1 = arg1 + 2")
                .gives("changesArguments", "abc");
    }

    private void receivers() {
        cases.rule("java.util.ArrayList.size = 9 in ~.throughSupertype").gives("throughSupertype", "[9, 0]")
                .counts(1, 1);
        cases.rule("java.util.Collection.isEmpty = false in ~.throughSubtype").gives("throughSubtype", "false");
        cases.rule("~.Box.weight = 5 in ~.onNull").gives("onNull", "still null").counts(0, 0);
        cases.rule("~.Sized.count(int) = 9 in ~.Sized").counts(1, 1);
        cases.rule("~.Sized.size = 5 in ~.Padded").gives("namesakes", "[9, 1, 15]").counts(1, 1);
        cases.rule("**.Unlinked.name = \"found\" in ~.underWildcard").gives("underWildcard", "found");
        cases.rule("java.lang.Object.clone = this in ~.arrayClone").gives("arrayClone", "int[]{1}").counts(1, 1);
        cases.rule("java.lang.String.compareTo(String) = 5 in ~.generic").gives("generic", "not a string").counts(1, 1);
    }

    private void lambdasAndReferences() {
        cases.rule("~.real = \"forced\" in ~.inLambda").gives("inLambda", "forced");
        cases.rule("java.lang.System.nanoTime = 5 in ~.references").counts(1, 1);
        cases.rule("~.Box.weight = result + 1 on return in ~.references").counts(1, 1);
        cases.rule("new ~.Box = proceed in ~.references do arg0 = \"z\"").counts(1, 1);
        cases.rule("java.lang.String.trim = this + \"!\" in ~.references")
                .gives("references", "[5L, 2, box of z,  y !]");
        cases.rule("~.real = \"forced\" in ~.uncovered").skips("a reference to", "serializable");
        cases.rule("~.secret = \"forced\" in ~.uncovered").skips("a reference to", "private")
                .gives("uncovered", "[real, secret, forced, forced]");
        cases.rule("java.lang.invoke.MethodHandles.lookup() = proceed in ~.callerSensitive")
                .skips("looks at its caller").gives("callerSensitive", "false");
    }

    private void callers() {
        cases.rule("~.real = \"x\" in ~.Outer").gives("wholeClass", "xxreal").counts(2, 2);
        cases.rule("~.real = \"y\" in programs.places.** from ~.calledFrom").gives("calledFrom", "y").fired(1);
        cases.rule("java.lang.System.gc = void in ~").state("waiting")
                .reports(rule -> Check.contains(rule.json.get("why_never_fired").string(), "no code of " + SITES));
    }

    private void refusals() {
        cases.rule("new ~.Box = null").rejected("constructor", "new a.B", " in ");
        cases.rule("java.lang.Long.bitCount = 0").rejected("intrinsic", "`in ");
        cases.rule("java.lang.System.nanoTime = 0 in ~.nativs").rejected("did you mean natives");
        cases.rule("java.lang.System.nanoTim = 0 in ~").rejected("did you mean nanoTime");
        cases.rule("java.lang.System.nanoTime = \"soon\" in ~").rejected("does not fit long");
        cases.rule("java.lang.invoke.MethodHandle.invokeExact = null in ~").rejected("a signature of its own");
    }
}
