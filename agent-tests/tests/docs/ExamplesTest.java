package tests.docs;

import harness.Check;
import harness.Disk;
import harness.Engine;
import harness.Javac;
import harness.Jvm;
import harness.Library;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Runs the examples that the README and the manual show, read from their Markdown. */
public final class ExamplesTest extends TestCase {
    private static final String SNIPPETS = "@SuppressWarnings(\"try\") class Snippets {\n";

    @Test(engines = Engine.AUTO)
    public void readmeForcesAReturnAndFreesAThread() throws InterruptedException {
        followReadme(false);
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT)
    public void readmePassesAJunitTest() throws InterruptedException {
        followReadme(true);
    }

    @Test(engines = Engine.AUTO)
    public void commandsPrintWhatIsShown() throws InterruptedException {
        followPage("docs/commands.md");
    }

    @Test(engines = Engine.AUTO)
    public void theReportIsAsShown() throws InterruptedException {
        new Page(this, "docs/commands.md").saveClasses(directory());
        new Terminal(this).follow(new Page(this, "docs/report.md").blocks("console"));
    }

    @Test(engines = Engine.AUTO)
    public void theClockMovesAsShown() throws InterruptedException {
        followPage("docs/clock.md");
    }

    @Test(engines = Engine.AUTO)
    public void theDrillGoesAsShown() throws InterruptedException {
        followPage("docs/runbook.md");
    }

    @Test(engines = Engine.AUTO)
    public void stuckThreadsAreFreedAsShown() throws InterruptedException {
        followPage("docs/unstick.md");
    }

    @Test(engines = Engine.AUTO)
    public void aDeadlockIsListedAsShown() throws InterruptedException {
        followPage("docs/threads.md");
    }

    @Test(engines = Engine.AUTO)
    public void watchesPrintWhatIsShown() throws InterruptedException {
        followPage("docs/watch.md");
    }

    @Test(engines = Engine.AUTO)
    public void aDeadlineEndsACallAsShown() throws InterruptedException {
        followPage("docs/deadlines.md");
    }

    @Test
    public void rulesGiveTheirResults() {
        RuleTable table = new RuleTable(this, new Page(this, "docs/rules.md").rows("Rule", "Call", "Result"));
        table.expectResults(table.program().run());
    }

    @Test(engines = Engine.AUTO)
    public void rulesAtOtherPlacesGiveTheirResults() {
        String page = "docs/places.md";
        RuleTable table = new RuleTable(this, new Page(this, page).rows("Rule", "Call", "Result"), page, "acme.Till");
        table.expectResults(table.program().run());
    }

    @Test(engines = Engine.AUTO)
    public void recipesPrintWhatIsShown() throws InterruptedException {
        followPage("docs/recipes.md");
    }

    @Test(engines = Engine.AUTO)
    public void theRuleFileChecks() throws InterruptedException {
        Page page = new Page(this, "docs/rules.md");
        page.saveClasses(directory());
        file("shop.rules", page.blocks("rules").get(0));
        new Terminal(this).follow(page.blocks("console"));
    }

    @Test(engines = Engine.AUTO)
    public void rulesWithoutResultsAreAccepted() {
        Jvm jvm = java("-version").rules(new Page(this, "README.md").blocks("rules"))
                .rules(new Page(this, "docs/deadlines.md").blocks("rules"))
                .rules(new Page(this, "docs/from-byteman.md").blocks("rules"));
        Check.lacks(jvm.run().err, "error");
    }

    @Test
    public void translatedRulesGiveTheirResults() {
        RuleTable table = new RuleTable(this, bytemanRows());
        table.expectResults(table.program().run());
    }

    @Test(engines = Engine.AUTO, needs = Library.BYTEMAN, maxJdk = 17)
    public void bytemanGivesTheSameResults() {
        List<List<String>> rows = bytemanRows();
        StringBuilder script = new StringBuilder();
        for (int row = 1; row <= rows.size(); row++) {
            List<String> cells = rows.get(row - 1);
            String lines = String.join("\n", Page.spans(cells.get(0)));
            String method = "METHOD " + Page.all("Shop\\.(\\S+)", cells.get(1)).get(0) + "\n";
            script.append("RULE row ").append(row).append("\nCLASS acme.Shop\n")
                    .append(lines.startsWith("METHOD") ? "" : method)
                    .append(lines.replaceFirst("IF (.*)", "IF programs.docs.Rows.isAt(" + row + ") && ($1)"))
                    .append("\nENDRULE\n");
        }
        RuleTable table = new RuleTable(this, rows);
        table.expectResults(table.program().withoutAgent().args("without earlyret's rules")
                .flags("-javaagent:" + libraries().get(0) + "=script:" + file("rows.btm", script.toString())).run());
    }

    /** The first block has the imports. Each of the others holds either tests, or the body of one. */
    @Test(needs = Library.JUNIT)
    public void javaSnippetsPass() {
        List<String> blocks = new ArrayList<>(new Page(this, "docs/java-api.md").blocks("java"));
        blocks.addAll(new Page(this, "docs/java-threads.md").blocks("java"));
        StringBuilder source = new StringBuilder(blocks.get(0)).append(SNIPPETS);
        for (int i = 1; i < blocks.size(); i++) {
            String block = blocks.get(i);
            source.append(block.contains("@Test") ? block
                    : "@Test void snippet" + i + "() throws Exception {\n" + block + "}\n");
        }
        expectSnippetsPass(source + "}");
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT)
    public void stubsForMockitoUsersDoWhatIsShown() {
        StringBuilder source = new StringBuilder("import static earlyret.EarlyReturn.*;\n")
                .append(new Page(this, "docs/java-api.md").blocks("java").get(0))
                .append("class Checkout { static Shop.Tax newTax() { return new Shop.Vat(); } }\n")
                .append(SNIPPETS).append("Error failure = new Error(); Shop.Vat tax = new Shop.Vat();\n");
        int number = 0;
        for (List<String> row : new Page(this, "docs/from-mockito.md").rows("Mockito", "earlyret", "Then")) {
            source.append(String.format("@Test void row%d() { try (Stub stub = %s) { assertTrue(%s); } }%n",
                    ++number, Page.spans(row.get(1)).get(0), Page.spans(row.get(2)).get(0)));
        }
        expectSnippetsPass(source + "}");
    }

    private void followPage(String name) throws InterruptedException {
        Page page = new Page(this, name);
        page.saveClasses(directory());
        new Terminal(this).follow(page.blocks("console"));
    }

    private void expectSnippetsPass(String source) {
        List<Path> sources = new Page(this, "docs/rules.md").saveClasses(directory());
        sources.add(file("Snippets.java", source));
        List<Path> classPath = new ArrayList<>(libraries());
        classPath.add(agentJar());
        Path classes = Javac.compile(sources, directory().resolve("classes"), "-cp", Disk.searchPath(classPath));

        int tests = Page.all("(@Test)", source).size();
        javaFrom(classes, "org.junit.platform.console.ConsoleLauncher").withApi().options("unstick")
                .flags("-XX:TieredStopAtLevel=1").args("--disable-ansi-colors", "--select-class", "Snippets").run()
                .expectOutLine(" " + tests + " tests successful").expectQuiet();
    }

    /** The part with JUnit stands alone, so that the rest runs where JUnit is not installed. */
    private void followReadme(boolean junitPart) throws InterruptedException {
        Page page = new Page(this, "README.md");
        page.saveClasses(directory());
        List<String> blocks = page.blocks("console").stream()
                .filter(block -> block.contains("$JUNIT") == junitPart)
                .collect(Collectors.toList());
        Check.that(!blocks.isEmpty(), "the README has no such part");
        new Terminal(this).follow(blocks);
    }

    private List<List<String>> bytemanRows() {
        return new Page(this, "docs/from-byteman.md").rows("Byteman", "Rule", "Call", "Result");
    }
}
