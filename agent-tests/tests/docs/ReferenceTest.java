package tests.docs;

import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Engine;
import harness.Jdk;
import harness.Test;
import harness.TestCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The manual's messages, options and links are real. */
public final class ReferenceTest extends TestCase {
    private static final String JVM_SECTION = "\n## From the JVM\n";

    @Test(engines = Engine.AUTO)
    public void troubleshootingHeadingsAreInTheSource() {
        Path root = sources().resolveSibling("src");
        String source = Disk.find(root, "").stream()
                .filter(file -> root.relativize(file).toString().matches("(?!.*tests).*\\.(rs|java)"))
                .map(file -> Disk.read(file).split("#\\[cfg\\(test\\)]\nmod tests \\{")[0].replaceAll("\\\\\n *", ""))
                .collect(Collectors.joining());
        expectHeadingsIn(source, troubleshooting()[0]);
        expectHeadingsIn(source, new Page(this, "docs/troubleshooting-live.md").text);
    }

    /** Only the newest JDKs print all of them. */
    @Test(engines = Engine.AUTO, minJdk = 24)
    public void theJvmPrintsTheOtherHeadings() {
        Child waiting = java("programs.docs.Waiting").withApi().withoutAgent().start();
        waiting.readLine();
        earlyret("attach", waiting.pid()).run().expectStatus(0);
        String printed = waiting.finish().err
                + java("programs.docs.Waiting").withApi().withoutAgent().run().err
                + earlyret("run", "--", Jdk.tool("java"), "-version").run().err
                + command(Jdk.tool("java"), "-agentpath:" + directory().resolve("missing.so")).args("Main").run().out;
        expectHeadingsIn(printed, troubleshooting()[1]);
    }

    @Test(engines = Engine.AUTO)
    public void everyOptionAndCommandIsDescribed() {
        Page page = new Page(this, "docs/commands.md");
        String help = command(Jdk.tool("java"), agentFlag("help"), "-version").run().out;
        Check.sameItems(Page.all("(?m)^  (\\S+)", help),
                page.rows("Option", "Meaning").stream().map(row -> Page.spans(row.get(0)).get(0))
                        .collect(Collectors.toList()), "options");
        for (String name : Page.all("(?m)^  ([a-z]+)  ", earlyret("--help").run().out)) {
            Check.that(Pattern.compile("(`|earlyret )" + name + "\\b").matcher(page.text).find(), "no " + name);
            for (String flag : Page.all("(?m)^ {6}(--[a-z-]+)", earlyret(name, "-h").run().out)) {
                Check.contains(page.text, flag);
            }
        }
    }

    @Test(engines = Engine.AUTO)
    public void linksLeadSomewhere() {
        List<Path> files = new ArrayList<>(Disk.find(sources().resolveSibling("docs"), ".md"));
        files.add(sources().resolveSibling("README.md"));
        List<Runnable> checks = new ArrayList<>();
        for (Path file : files) {
            Page.all("]\\(([^):]+)\\)", Disk.read(file)).forEach(link -> checks.add(() -> expectTarget(file, link)));
        }
        Check.all(checks);
    }

    private static void expectTarget(Path file, String link) {
        String[] parts = link.split("#");
        Path target = parts[0].isEmpty() ? file : file.resolveSibling(parts[0]);
        Check.that(Files.exists(target) && (parts.length == 1 || anchors(target).contains(parts[1])),
                file.getFileName() + " has a broken link, " + link);
    }

    private static List<String> anchors(Path file) {
        return Page.all("(?m)^#+ (.*)", Disk.read(file)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
                .collect(Collectors.toList());
    }

    /** The agent's messages, then the JVM's. */
    private String[] troubleshooting() {
        return new Page(this, "docs/troubleshooting.md").text.split(JVM_SECTION);
    }

    private static void expectHeadingsIn(String text, String section) {
        List<Runnable> checks = new ArrayList<>();
        for (String heading : Page.all("(?m)^### `?(.*?)`?$", section)) {
            String regex = Arrays.stream(heading.split("\\.\\.\\.")).map(Pattern::quote)
                    .collect(Collectors.joining(".*"));
            checks.add(() -> Check.that(Pattern.compile(regex).matcher(text).find(), "no such message: " + heading));
        }
        Check.that(!checks.isEmpty(), "no headings");
        Check.all(checks);
    }
}
