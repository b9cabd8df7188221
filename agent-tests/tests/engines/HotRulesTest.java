package tests.engines;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.How;
import harness.Report;
import harness.Test;
import harness.TestCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A hot rule is served by bytecode, and acts and counts as any other does. */
public final class HotRulesTest extends TestCase {
    @Test(engines = {Engine.AUTO, Engine.PATCH}, allModes = true)
    public void bytecodeChangesNoResultAndNoCount() {
        List<String> expected = Arrays.asList(
                "comparisons: [3000, 6000, 1500, 4500, 4500, 7500]",
                "texts: [3000, 6000]",
                "laterClauses: 2000",
                "manyThreads: [630000, 630000L, 630000L]",
                "changedWhileHot: [true, 1L, 18001L, false]",
                "calledByTheAgent: [0, 1L, 9000L]",
                "overriddenWhileHot: 18000L");
        Child child = java("programs.engines.HotRules").withApi().options("control")
                .args(expected.stream().map(line -> line.split(":")[0]).toArray(String[]::new)).start();
        List<String> results = new ArrayList<>();
        while (results.size() < expected.size()) {
            String line = child.readLine();
            if (line.equals("hot")) {
                awaitStatus(child, "bytecode at every site", HotRulesTest::liveRulesAreServedByBytecode);
                child.send("");
            } else {
                results.add(line);
            }
        }
        Check.sameLines(expected, results);
        List<Report.Rule> rules = child.finish().expectStatus(0).expectQuiet().report().rules();
        Check.equal(15, rules.size(), "rules in the report");
        rules.forEach(rule -> rule.expectServedBy(How.BYTECODE));
    }

    private static boolean liveRulesAreServedByBytecode(Report report) {
        return report.rules().stream().filter(rule -> !rule.json.get("state").string().equals("removed"))
                .allMatch(rule -> rule.isServedBy(How.BYTECODE));
    }
}
