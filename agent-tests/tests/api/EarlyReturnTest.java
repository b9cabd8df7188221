package tests.api;

import harness.Check;
import harness.Engine;
import harness.Jvm;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** The Java API, with -agentpath and with only the jar. */
public final class EarlyReturnTest extends TestCase {
    private static final String REFUSED = "earlyret.RuleException";

    @Test(allModes = true)
    public void stubsUnderTheAgent() {
        expectStubs(program("Stubbing").run());
    }

    @Test(engines = Engine.AUTO)
    public void stubsWithOnlyTheJar() {
        expectStubs(program("Stubbing").withoutAgent().run());
    }

    @Test
    public void rejectsMistakesUnderTheAgent() {
        expectRejections(program("Rejections").run());
    }

    @Test(engines = Engine.AUTO)
    public void rejectsMistakesWithOnlyTheJar() {
        expectRejections(program("Rejections").withoutAgent().run());
    }

    @Test(engines = Engine.AUTO)
    public void namesTheFlagWhenItCannotLoadItsLibrary() {
        String notADirectory = file("plain-file").toString();
        program("Stubbing").withoutAgent().flags("-Djava.io.tmpdir=" + notADirectory).command()
                .env("XDG_CACHE_HOME", notADirectory).run()
                .expectStatus(1).expectOut().expectErrLine("-agentpath");
    }

    @Test
    public void unsticksAPlatformThread() {
        expectUnsticking("worker");
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void unsticksAVirtualThread() {
        expectUnsticking("virtual");
    }

    @Test(engines = Engine.AUTO)
    public void unstickNamesTheOptionThatItNeeds() {
        program("Unsticking").withoutAgent().args("worker").runExpecting(1)
                .expectErrLine(REFUSED, "-agentpath", "unstick");
    }

    private Jvm program(String name) {
        return java("programs.api." + name).withApi();
    }

    private static void expectStubs(Result result) {
        result.expectOut(
                "static: false true 1 1",
                "private: 5000000000 1 1 1",
                "final: true false 1 1",
                "JDK: 7 0 1 1",
                "throw: java.lang.IllegalStateException: no true 1 1",
                "boxed: 7 1 1 1",
                "widened: 7 1 1 1",
                "null: null real 1 1",
                "live object: live true real 2",
                "collected after close: true",
                "last firing: 50",
                "sequence: 10 20 20 1 1 2",
                "closed twice: 20 1 1 1",
                "uncalled: true",
                "unmatched: true 1 0",
                "fired: false 2 1",
                "initialised by force: false",
                "lazy: 7 1 1 1",
                "this thread only: 10/1 20/1 1");
        result.expectQuiet();
    }

    private static void expectRejections(Result result) {
        result.expectOutLine("syntax:", REFUSED, "^")
                .expectOutLine("mismatch:", REFUSED, "Account.limit", "int", "String")
                .expectOutLine("misspelt:", REFUSED, "did you mean", "limit")
                .expectOutLine("no class:", REFUSED, "programs.api.Absent")
                .expectOutLine("native:", REFUSED, "availableProcessors")
                .expectOutLine("wrong object:", REFUSED, "CharSequence", "ArrayList")
                .expectOutLine("too wide:", REFUSED, "int")
                .expectOutLine("null for int:", REFUSED, "Account.limit")
                .expectOutLine("value for void:", REFUSED, "Account.audit")
                .expectOutLine("null rule:", "NullPointerException")
                .expectOutLine("afterwards: 1 real");
        Check.lacks(result.err, "never fired");
    }

    private void expectUnsticking(String thread) {
        program("Unsticking").options("unstick").args(thread).run()
                .expectOutLine("mismatch:", REFUSED, "boolean")
                .expectOutLine("not running:", REFUSED, "lookingAt")
                .expectOutLine("regex: returned true []")
                .expectOutLine("take: threw java.lang.IllegalStateException: no []")
                .expectOutLine("stubborn:", REFUSED)
                .expectOutLine("skipping finally: returned freed []")
                .expectOutLine("not started:", REFUSED)
                .expectOutLine("null thread:", "NullPointerException");
    }
}
