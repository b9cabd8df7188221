package tests.cli;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A rule with {@code chance} earns a warning just where one call meets it twice. */
public final class NestingTest extends TestCase {
    private static final String PROGRAM = "programs.nesting.Overloads";
    private static final List<String> TWICE = rules("~.Client.direct", "~.Client.inherited", "~.Client.upwards",
            "~.Client.helped", "~.Client.retried", "~.Client.hidden", "~.Client.shared", "~.Client.star*",
            "~.Client.site|in programs.nesting.**");
    private static final List<String> ONCE = rules("~.Client.apart", "~.Client.one(int)", "~.Client.cured|outermost",
            "~.Base.handedOn", "~.Base.widened", "~.Client.innerSite|in ~.Client");

    @Test(engines = Engine.AUTO)
    public void checkWarns() {
        file("all.rules", all());
        expectWarnings(earlyret("check", "--class-path", programs("programs.nesting").jar.toString(), "-f",
                "all.rules").run().expectStatus(0).err);
    }

    @Test(engines = Engine.AUTO)
    public void theAgentWarnsAtStartUp() {
        Result result = java(PROGRAM).rules(all()).start().send("call").finish().expectStatus(0);
        expectWarnings(result.err);
        Report report = result.report();
        for (int index = 0; index < all().length; index++) {
            Check.equal(index < TWICE.size() ? 2 : 1, report.rule(index + 1).json.get("calls").number(), all()[index]);
        }
    }

    @Test(engines = Engine.AUTO)
    public void addWarns() {
        Child child = java(PROGRAM).options("control").start();
        child.awaitLine("ready");
        for (String rule : all()) {
            Result added = earlyret("add", child.pid(), rule).run().expectStatus(0);
            Check.equal(TWICE.contains(rule), (added.out + added.err).contains("add `outermost`"), rule);
        }
    }

    private static void expectWarnings(String log) {
        for (String rule : all()) {
            Check.equal(TWICE.contains(rule), !Check.linesWith(log, "`" + rule + "`", "add `outermost`").isEmpty(),
                    "a warning for " + rule);
        }
    }

    private static String[] all() {
        List<String> all = new ArrayList<>(TWICE);
        all.addAll(ONCE);
        return all.toArray(new String[0]);
    }

    /** Each is a target, and after any bar its further clauses. */
    private static List<String> rules(String... targets) {
        return Stream.of(targets).map(each -> (each.contains("|") ? each : each + "|").replace("~", PROGRAM)
                .replace("|", " = proceed chance 0.1 ").trim()).collect(Collectors.toList());
    }
}
