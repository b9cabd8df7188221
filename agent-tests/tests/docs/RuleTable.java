package tests.docs;

import harness.Check;
import harness.Disk;
import harness.Javac;
import harness.Jvm;
import harness.Result;
import harness.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Rows that end in a rule, calls on a class and their results. One call is repeated for each result. */
final class RuleTable {
    private static final String REJECTED = "rejected: ";

    private final TestCase test;
    private final String page;
    private final String className;
    private final List<List<String>> rows;

    RuleTable(TestCase test, List<List<String>> rows) {
        this(test, rows, "docs/rules.md", "acme.Shop");
    }

    /** The calls are to the members of a class that the page shows. */
    RuleTable(TestCase test, List<List<String>> rows, String page, String className) {
        this.test = test;
        this.page = page;
        this.className = className;
        this.rows = rows.stream().map(row -> row.subList(row.size() - 3, row.size())).collect(Collectors.toList());
    }

    /** A JVM that puts each row's rules into effect in turn, unless it is given an argument. */
    Jvm program() {
        Path[] classPath = {test.agentJar(), test.programs("programs.docs").jar};
        List<Path> sources = new Page(test, page).saveClasses(test.directory());
        sources.add(test.file("Examples.java",
                "import static " + className + ".*;",
                "import programs.docs.*;",
                "class Examples { public static void main(String[] args) {",
                rows.stream().map(RuleTable::statement).collect(Collectors.joining("\n")),
                "} }"));
        Path classes = Javac.compile(sources, test.directory().resolve("classes"),
                "-g", "-cp", Disk.searchPath(Arrays.asList(classPath)));
        return test.javaFrom(classes, "Examples").classPath(classPath);
    }

    void expectResults(Result result) {
        List<String> lines = Result.lines(result.out);
        Check.equal(rows.size(), lines.size(), "lines of output");
        List<Runnable> checks = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            List<String> row = rows.get(i);
            String line = lines.get(i);
            String expected = String.join("; ", Page.spans(row.get(2)));
            checks.add(isRejected(row) ? () -> Check.contains(line, REJECTED, expected)
                    : () -> Check.equal(expected, line, row.get(0)));
        }
        Check.all(checks);
    }

    private static boolean isRejected(List<String> row) {
        return row.get(2).trim().startsWith(REJECTED);
    }

    private static String statement(List<String> row) {
        String rules = Page.spans(row.get(0)).stream()
                .map(rule -> '"' + rule.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(Collectors.joining(", "));
        List<String> calls = Page.spans(row.get(1));
        List<String> outcomes = new ArrayList<>();
        for (int i = 0; !isRejected(row) && i < Math.max(calls.size(), Page.spans(row.get(2)).size()); i++) {
            outcomes.add("Outcome.of(() -> " + calls.get(i % calls.size()) + ")");
        }
        return "Rows.run(args.length == 0, new String[] {" + rules + "}, () -> String.join(\"; \", new String[] {"
                + String.join(", ", outcomes) + "}));";
    }
}
