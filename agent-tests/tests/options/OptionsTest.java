package tests.options;

import harness.Check;
import harness.Disk;
import harness.Engine;
import harness.Jvm;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The string after {@code -agentpath:LIB=}. */
public final class OptionsTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";
    private static final String GREET = GREETER + ".greet";

    @Test(engines = Engine.AUTO)
    public void commasSplitItemsOnlyOutsideQuotesAndBrackets() {
        Result result = java(GREETER).options(
                GREET + " = \"a,b = c; 100% #1\" times 1",
                GREET + "=\"\\\",strict,[(\" times 1",
                GREET + " = java.lang.String.valueOf(',') times 1",
                GREET + " = java.lang.String.valueOf('\"') times 1",
                GREET + " = java.lang.Integer.toString(255, 16) times 1",
                "never.Loaded.slice(short[], int, int) = [1, 2]",
                "log=error").args("1", "2", "3", "4", "5", "6").run();
        result.expectOut("a,b = c; 100% #1", "\",strict,[(", ",", "\"", "ff", "hello 6").expectQuiet();
        Check.equal(6, result.report().rules().size(), "rules");
    }

    @Test(engines = Engine.AUTO)
    public void ruleFilesAndInlineRulesKeepTheirOrder() {
        file("first rules.txt", GREET + " = \"first\" times 1");
        file("last.txt", GREET + " = \"last\"");
        Result result = java(GREETER)
                .options("rules=first rules.txt", GREET + " = \"inline\" times 1", "rules=last.txt")
                .args("1", "2", "3").run().expectOut("first", "inline", "last").expectQuiet();
        Check.equal("force", result.report().engine(), "the default engine");
    }

    @Test(engines = Engine.AUTO)
    public void noOptionsAreNeeded() {
        greeter("-agentpath:" + agentLibrary()).run().expectOut("hello ann").expectQuiet();
        greeter(agentFlag("")).run().expectOut("hello ann").expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void helpListsTheOptionsAndExits() {
        String help = greeter(agentFlag("help")).run().expectQuiet().out;
        Check.contains(help, "rules=", "engine=", "strict", "report=", "log=", "log-file=", "seed=", "control",
                "unstick", "help");
        Check.lacks(help, "hello ann");
    }

    @Test(engines = Engine.AUTO)
    public void aMistakeStopsTheJvmBeforeMain() {
        expectRefused("stirct", "stirct", "strict");
        expectRefused("reprot=out.json", "reprot", "report");
        expectRefused("engine=fast", "fast", "force", "patch");
        expectRefused("log=loud", "loud", "debug");
        expectRefused("seed=many", "seed", "many");
        expectRefused("rules=absent.txt", "absent.txt", "os error 2");
        expectRefused("rules=" + Disk.directory(directory().resolve("folder")), "folder", "directory");
        expectRefused("log-file=absent/agent.log", "absent/agent.log");
    }

    @Test
    public void theAgentGivenTwiceKeepsBothSetsOfRules() {
        String secondAgent = agentFlag(GREET + " = \"second\" times 2");
        Result result = java(GREETER).rules(GREET + " = \"first\" times 1").flagsAfterAgent(secondAgent)
                .args("1", "2", "3", "4").run();
        result.expectOut("first", "second", "second", "hello 4").expectQuiet();
        Report report = result.report();
        report.rule(1).expectFired(1);
        report.rule(2).expectFired(2);
    }

    /** As when a command under {@code earlyret run} names the library of a build or a release itself. */
    @Test(engines = Engine.AUTO)
    public void twoCopiesOfTheLibraryBothWork() throws IOException {
        Path copy = Files.copy(agentLibrary(), directory().resolve("libearlyret.so"));
        greeter(agentFlag(GREET + " = \"first\" when arg0 == \"ann\""))
                .flags("-agentpath:" + copy + "=" + GREET + " = \"second\" when arg0 == \"bob\"")
                .args("bob", "cy").run().expectOut("first", "second", "hello cy");
    }

    private void expectRefused(String options, String... fragments) {
        greeter(agentFlag(options)).command().run().expectRefusal(fragments).expectErrLine("earlyret: error:");
    }

    private Jvm greeter(String agent) {
        return java(GREETER).withoutAgent().flags(agent).args("ann");
    }
}
