package tests.api;

import harness.Check;
import harness.Engine;
import harness.Jvm;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** {@code EarlyReturn.on} and {@code onMethod}, with -agentpath and with only the jar. */
public final class StubbingTest extends TestCase {
    private static final String REFUSED = "earlyret.RuleException";

    @Test(allModes = true)
    public void returnsAndThrows() {
        expectValues(program("Values"));
    }

    @Test(allModes = true)
    public void answersAndWatches() {
        expectAnswers(program("Answers"));
    }

    @Test(engines = Engine.AUTO)
    public void worksWithOnlyTheJar() {
        expectValues(program("Values").withoutAgent());
        expectAnswers(program("Answers").withoutAgent().flags("-Xverify:all"));
    }

    @Test(engines = {Engine.AUTO, Engine.FORCE})
    public void answersForALambda() {
        program("Lambdas").run().expectOut("lambda: 51L 51L [(10) returned 51, (20) returned 51]").expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void leavesOtherClassesAlone() {
        program("Bystanders").withoutAgent().run()
                .expectOut("interfaces: false 1 0L", "closed: true", "one loader: true null");
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void letsVirtualThreadsLeaveTheirCarriers() {
        program("virtual.Meeting").withoutAgent().run().expectOut("300 300 300").expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void findsTheMethodThatIsNamed() {
        program("Names").withoutAgent().run()
                .expectOutLine("static: Shop.price(int)")
                .expectOutLine("overload: Shop.price(java.lang.String)")
                .expectOutLine("reference: Shop.open()")
                .expectOutLine("bound reference: Shop.reveal()")
                .expectOutLine("chain: java.lang.String.isEmpty()")
                .expectOutLine("inherited: Shop$Stall.greet(java.lang.String)")
                .expectOutLine("inherited reference: Shop$Stall.reveal()")
                .expectOutLine("unboxed: java.util.Optional.get()")
                .expectOutLine("inherited static: Shop.open()")
                .expectOutLine("private: Names$Inner.hidden(java.util.function.IntSupplier)")
                .expectOutLine("arrays: Shop.tags(java.lang.String[])")
                .expectOutLine("anonymous: Shop.audit()")
                .expectOutLine("constructor: Shop.<init>(java.lang.String) in Shop.Clerk")
                .expectOutLine("no call:", REFUSED, "calls no method")
                .expectOutLine("two calls:", REFUSED, "Shop.open", "Shop.audit")
                .expectOutLine("of Object:", REFUSED, "on(YourClass.class, \"hashCode\")")
                .expectOutLine("without parameters: Names$Inner.size() Shop.same")
                .expectOutLine("never run: 0");
    }

    @Test(engines = {Engine.AUTO, Engine.FORCE})
    public void saysWhatIsWrong() {
        Result result = program("Mistakes").run()
                .expectOutLine("wrong type:", REFUSED, "Shop.price(int)", "String does not fit int", "whole number")
                .expectOutLine("wrong later value:", REFUSED, "5000000000L")
                .expectOutLine("null for int:", REFUSED, "null does not fit int")
                .expectOutLine("no value:", REFUSED, "returns() gives no value")
                .expectOutLine("value for void:", REFUSED, "returns() without a value")
                .expectOutLine("wrong inside:", REFUSED, "Optional", "java.lang.Long")
                .expectOutLine("before any caller:", REFUSED, "String does not fit programs.stubs.Shop")
                .expectOutLine("no caller:", REFUSED, "no such class: programs.stubs.Absent")
                .expectOutLine("misspelt:", REFUSED, "did you mean price")
                .expectOutLine("name is text:", REFUSED, "has no `open times 1`")
                .expectOutLine("condition is text:", REFUSED, "nothing after the condition")
                .expectOutLine("bad condition:", REFUSED, "there is no `arg1`")
                .expectOutLine("at an exit:", REFUSED, "call.proceed()")
                .expectOutLine("static instance:", REFUSED, "it is static")
                .expectOutLine("other instance:", REFUSED, "onInstance", "java.lang.String")
                .expectOutLine("native:", REFUSED, "in com.acme.**")
                .expectOutLine("caller-sensitive:", REFUSED, "depends on its caller")
                .expectOutLine("array:", "IllegalArgumentException", "int[]")
                .expectOutLine("two callers:", "IllegalStateException", "a.**", "b.**")
                .expectOutLine("never:", "IllegalArgumentException", "watches()")
                .expectOutLine("too many:", "IllegalArgumentException", "at most 1000")
                .expectOutLine("text records nothing:", "IllegalStateException", "EarlyReturn.on")
                .expectOutLine("closed:", "IllegalStateException", "before closing")
                .expectOutLine("undeclared: threw java.io.IOException: surprise")
                .expectErrLine("warning", "does not declare java.io.IOException")
                .expectOutLine("wrong answer: 101 0L", REFUSED, "Shop.price(int)", "String does not fit int")
                .expectOutLine("wrong after proceed: 101 1", REFUSED, "null does not fit int")
                .expectOutLine("unread error:", REFUSED, "0.5", "does not fit int")
                .expectOutLine("unread condition:", REFUSED, "1 / arg0 == 1", "ArithmeticException")
                .expectOutLine("too few to proceed:", "IllegalArgumentException", "2 argument(s)", "takes 1")
                .expectOutLine("unfit to proceed:", "IllegalArgumentException", "Integer", "java.lang.String")
                .expectOutLine("cannot proceed:", "IllegalStateException", "depends on its caller")
                .expectOutLine("afterwards: 101");
        Check.lacks(result.err, "never fired");
    }

    private Jvm program(String name) {
        return java("programs.stubs." + name).withApi();
    }

    private static void expectValues(Jvm jvm) {
        jvm.run().expectOut(
                "in turn: 1 2 3 3",
                "every overload: 7 8L",
                "arrays: String[]{a} null",
                "wrapped: Optional[7] Optional[8] null",
                "future: soon",
                "void: done",
                "throwing: true threw java.lang.IllegalStateException threw java.lang.IllegalStateException",
                "past its handler: threw java.lang.IllegalStateException",
                "private: 7",
                "a thousand: " + (999 * 1000 / 2 + 4 * 999),
                "when: 100 7 103",
                "times: 7 7 101",
                "clauses: 101 7 101",
                "this thread: 7 101",
                "instance: <outlet greets x>a greets y the method was never called on that instance hi 1L",
                "constructor: true b",
                "native: 640",
                "reused: 7 7",
                "newest first: 3 2",
                "under a newer: 6 in 1 call(s), a newer stub fired each time",
                "shadowed: in 3 call(s), an earlier rule fired each time, or failed 2L 1L 1L",
                "then text: 1",
                "then newer text: 4",
                "real: 101",
                "released: 1L 1L").expectQuiet();
    }

    private static void expectAnswers(Jvm jvm) {
        jvm.run().expectOut(
                "proceed: 102",
                "twice: 206",
                "narrower box: 7L",
                "checked: threw java.io.IOException: from the answer",
                "past its handler: threw java.lang.IllegalStateException",
                "own stub off: 204 204",
                "older stub inside: 7101",
                "older counts: 2L 1L",
                "recursion: 7",
                "elsewhere: 101",
                "closed in a delay: 101",
                "primitives: (byte) -1 (short) -2 '<ffff>' true -9223372036854775808L -0.5f -0.25",
                "few: 2.0 y 1.0",
                "many: a false 2 3 y 5 6 7.0 8.0 null"
                        + " Object[]{true, (byte) -1, (short) -2, 'x', -3, -4L, -5.0f, -6.0, z} a",
                "lone array: String[]{b}",
                "overrides: <outlet greets a>! stall greets b! 2L",
                "with super: 25.0 -10.0 25.0",
                "super at its call: 1.5",
                "constructor: a2",
                "native: true",
                "then the entry: 8",
                "caller-sensitive: Shop [(programs.stubs.Shop) returned class programs.stubs.Shop]",
                "order of entry: 2 [(2) returned 2, (1) returned 1, (0) returned 1] 3L",
                "thrown: threw java.io.IOException: no log threw java.io.IOException: no log null",
                "changes nothing: 101 109 3 4 2"
                        + " [(1) returned 101, (2) returned 109, (3) returned 3, (4) returned 4] 4 4L",
                "keeping: 101 102 103 [(1) returned 101, (2) returned 102] 3L",
                "bounded: 10400 10400L 10000 0 true true",
                "closed meanwhile: true 7 7",
                "the JDK's: [a] 1 1L null 1L",
                "outermost: 102").expectQuiet();
    }
}
