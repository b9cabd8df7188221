package tests.docs;

import harness.Check;
import harness.Disk;
import harness.Engine;
import harness.Test;
import harness.TestCase;
import java.util.List;

/** What docs/builds.md shows is what {@code builds.BuildsTest} runs. */
public final class BuildsPageTest extends TestCase {
    @Test(engines = Engine.AUTO)
    public void eachSnippetIsPartOfABuild() {
        List<String> blocks = Page.all("(?ms)^```(?!sh)\\w+\n(.*?)^```$", new Page(this, "docs/builds.md").text);
        for (String block : blocks) {
            String snippet = unindented(block);
            Check.that(Disk.find(sources().resolve("builds"), "").stream()
                    .anyMatch(file -> unindented(Disk.read(file)).contains(snippet)), "no build has:\n" + snippet);
        }
        Check.that(!blocks.isEmpty(), "no snippets");
    }

    private static String unindented(String text) {
        return ("\n" + text).replaceAll("\n +", "\n");
    }
}
