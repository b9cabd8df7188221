package tests.docs;

import harness.Check;
import harness.Disk;
import harness.Result;
import harness.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A Markdown file of the manual. */
final class Page {
    final Path path;
    final String text;

    Page(TestCase test, String name) {
        this(test.sources().resolveSibling(name));
    }

    Page(Path path) {
        this.path = path;
        text = Disk.read(path);
    }

    /** The first group of each match. */
    static List<String> all(String regex, String text) {
        List<String> found = new ArrayList<>();
        for (Matcher matcher = Pattern.compile(regex).matcher(text); matcher.find(); ) {
            found.add(matcher.group(1));
        }
        return found;
    }

    /** The code spans in a table's cell. */
    static List<String> spans(String cell) {
        return all("`([^`]+)`", cell.replace("\\|", "|"));
    }

    /** The fenced blocks in one language, of which there must be some. */
    List<String> blocks(String language) {
        return some(all("(?ms)^```" + language + "\n(.*?)^```$", text), language + " block");
    }

    /** The cells of each row, in all the tables that have these column headings. */
    List<List<String>> rows(String... headings) {
        String heading = Pattern.quote("| " + String.join(" | ", headings) + " |");
        return some(all("(?m)^" + heading + "\n.*\n((?:\\|.*\n)+)", text), "table of " + headings[0]).stream()
                .flatMap(table -> Result.lines(table).stream())
                .map(row -> Arrays.asList(row.substring(1).split("(?<!\\\\)\\|")))
                .collect(Collectors.toList());
    }

    /** Saves each Java block as the source file of its class. */
    List<Path> saveClasses(Path directory) {
        List<Path> files = new ArrayList<>();
        for (String source : blocks("java")) {
            String folder = String.join("", all("^package (\\w+);", source));
            String name = all("class (\\w+)", source).get(0);
            files.add(Disk.write(directory.resolve(folder).resolve(name + ".java"), source));
        }
        return files;
    }

    private List<String> some(List<String> found, String what) {
        Check.that(!found.isEmpty(), "no " + what + " in " + path);
        return found;
    }
}
