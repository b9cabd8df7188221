package tests.docs;

import harness.Engine;
import harness.Test;
import harness.TestCase;

public final class ExpressionsPageTest extends TestCase {
    private static final String PAGE = "docs/expressions.md";

    @Test(engines = Engine.AUTO)
    public void rulesGiveTheirResults() {
        RuleTable table = new RuleTable(this, new Page(this, PAGE).rows("Rule", "Call", "Result"), PAGE, "acme.Cart");
        table.expectResults(table.program().run());
    }

    @Test(engines = Engine.AUTO)
    public void checkShowsTheMistake() throws InterruptedException {
        Page page = new Page(this, PAGE);
        page.saveClasses(directory());
        new Terminal(this).follow(page.blocks("console"));
    }
}
