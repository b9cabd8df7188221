package tests.builds;

import harness.Check;
import harness.Disk;
import harness.Engine;
import harness.Test;
import harness.TestCase;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What docs/builds.md shows is what {@link BuildsTest} runs. */
public final class SnippetsTest extends TestCase {
    @Test(engines = Engine.AUTO)
    public void eachSnippetIsPartOfABuild() {
        String page = Disk.read(sources().resolveSibling("docs/builds.md"));
        Matcher block = Pattern.compile("(?ms)^```(?!sh)\\w+\n(.*?)^```$").matcher(page);
        int snippets = 0;
        for (; block.find(); snippets++) {
            String snippet = unindented(block.group(1));
            Check.that(Disk.find(sources().resolve("builds"), "").stream()
                    .anyMatch(file -> unindented(Disk.read(file)).contains(snippet)), "no build has:\n" + snippet);
        }
        Check.that(snippets > 0, "no snippets");
    }

    private static String unindented(String text) {
        return ("\n" + text).replaceAll("\n +", "\n");
    }
}
