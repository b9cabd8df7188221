package tests.cli;

import harness.Check;
import harness.Engine;
import harness.Test;
import harness.TestCase;

/** What the binary says about itself. */
public final class UsageTest extends TestCase {
    private static final String[] COMMANDS =
            {"run", "path", "install-jar", "check", "methods", "ps", "attach", "add", "remove", "status", "clock",
                "threads", "unstick"};

    @Test(engines = Engine.AUTO)
    public void wrongUsageGivesStatusTwo() {
        for (String line : new String[] {"frobnicate", "run -e a.B.m=1", "run --engine fast -e a.B.m=1 -- true",
                "path --war", "methods", "status"}) {
            earlyret(line.split(" ")).run().expectStatus(2).expectOut().expectErrLine("error:");
        }
        earlyret().run().expectStatus(2);
    }

    @Test(engines = Engine.AUTO)
    public void helpManPageAndCompletionsNameEveryCommand() {
        for (String line : new String[] {"--help", "man", "completions bash", "completions zsh", "completions fish"}) {
            Check.contains(earlyret(line.split(" ")).run().expectStatus(0).out, COMMANDS);
        }
    }
}
