package driver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The report that the agent writes at exit. */
public final class Report {
    /** The agent option that asks for it. */
    public static final String OPTION = "report=report-%p.json";
    /** A rule's sites have counts of their own, under the same names as the rule's. */
    private static final Pattern SITE = Pattern.compile("\\{[^{}]*\"how\":[^{}]*}");

    private final Path file;
    private final String json;

    /** Reads the report of a JVM that has exited, which must have used that engine. */
    public Report(String pid, Engine engine) throws IOException {
        file = Paths.get("report-" + pid + ".json").toAbsolutePath();
        json = SITE.matcher(new String(Files.readAllBytes(file), StandardCharsets.UTF_8)).replaceAll("");
        expectFirst("engine", engine.reportedAs);
    }

    /** Checks a field of the first rule. */
    public void expectFirst(String field, Object expected) {
        expect(field, values(field).get(0), expected.toString());
    }

    public void expectLast(String field, Object expected) {
        List<String> values = values(field);
        expect("the last rule's " + field, values.get(values.size() - 1), expected.toString());
    }

    public void expectCount(String field, Object value, long expected) {
        long count = values(field).stream().filter(value.toString()::equals).count();
        expect("the number of rules whose " + field + " is " + value, count, expected);
    }

    private void expect(String what, Object found, Object expected) {
        if (!found.equals(expected)) {
            throw new AssertionError(file + ": " + what + " is " + found + " instead of " + expected);
        }
    }

    private List<String> values(String field) {
        List<String> values = new ArrayList<>();
        for (Matcher match = Pattern.compile('"' + field + "\":\\s*\"?(\\w+)").matcher(json); match.find(); ) {
            values.add(match.group(1));
        }
        return values;
    }
}
