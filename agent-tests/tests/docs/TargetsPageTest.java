package tests.docs;

import harness.Check;
import harness.Command;
import harness.Disk;
import harness.Engine;
import harness.Library;
import harness.Test;
import harness.TestCase;
import java.util.List;
import java.util.stream.Collectors;

public final class TargetsPageTest extends TestCase {
    private static final String PAGE = "docs/targets.md";

    @Test(engines = Engine.AUTO)
    public void rulesGiveTheirResults() {
        RuleTable table = new RuleTable(this, new Page(this, PAGE).rows("Rule", "Call", "Result"), PAGE, "acme.Store");
        table.expectResults(table.program().run());
    }

    /** The examples are those of the test programs, whose calls the tests of each language make. */
    @Test(engines = Engine.AUTO, needs = {Library.KOTLIN, Library.SCALA})
    public void rulesFitWhatTheCompilersMake() {
        String classPath = programs("programs.kotlin").jar + ":" + programs("programs.scala").jar + ":"
                + Disk.searchPath(libraries());
        Command check = earlyret("check", "--class-path", classPath);
        String kotlin = source("kotlin");
        for (List<String> row : new Page(this, "docs/kotlin-scala.md").rows("Kind", "In the source", "Rule")) {
            String declaration = Page.spans(row.get(1)).get(0);
            String language = kotlin.contains(declaration) ? "kotlin" : "scala";
            Check.contains(source(language), declaration);
            check.args("-e", Page.spans(row.get(2)).get(0).replace("acme.", "programs." + language + "."));
        }
        check.run().expectStatus(0).expectQuiet();
    }

    private String source(String language) {
        return Disk.find(sources().resolve("programs").resolve(language), "").stream().map(Disk::read)
                .collect(Collectors.joining());
    }
}
