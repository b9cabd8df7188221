package tests.docs;

import harness.Engine;
import harness.Test;
import harness.TestCase;

/** Runs the examples of {@code docs/watch.md}. */
public final class WatchPageTest extends TestCase {
    @Test(engines = Engine.AUTO)
    public void watchesPrintWhatIsShown() throws InterruptedException {
        Page page = new Page(this, "docs/watch.md");
        page.saveClasses(directory());
        new Terminal(this).follow(page.blocks("console"));
    }
}
