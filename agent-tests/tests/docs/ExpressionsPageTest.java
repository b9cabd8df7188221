package tests.docs;

import harness.Engine;
import harness.Test;
import harness.TestCase;

public final class ExpressionsPageTest extends TestCase {
    private static final String PAGE = "docs/expressions.md";

    @Test(engines = Engine.AUTO)
    public void rulesGiveTheirResults() {
        expectResults(PAGE);
    }

    @Test(engines = Engine.AUTO)
    public void valuesGiveTheirResults() {
        expectResults("docs/values.md");
    }

    @Test(engines = Engine.AUTO)
    public void checkShowsTheMistake() throws InterruptedException {
        Page page = new Page(this, PAGE);
        page.saveClasses(directory());
        new Terminal(this).follow(page.blocks("console"));
    }

    private void expectResults(String page) {
        RuleTable table = new RuleTable(this, new Page(this, page).rows("Rule", "Call", "Result"), PAGE, "acme.Cart");
        table.expectResults(table.program().run());
    }
}
