package tests.frameworks;

import harness.Check;
import harness.Result;
import java.util.ArrayList;
import java.util.List;

/** The lines of {@code programs.frameworks.Outcome}. Each expectation takes its line, so that none goes unchecked. */
final class Outcomes {
    /** The start of the message about a rule on a method that no test called. */
    static final String NEVER_FIRED = "AssertionError: @ForceReturn(\"programs.frameworks.Subject.enabled = false\")"
            + " never fired";
    static final String[] VALUE_THREW =
            {"Subject.seven(arg0)\") failed", "real method ran", "Mend", "CAUSE IOException: no seven"};

    private final List<String> lines;

    Outcomes(Result result) {
        lines = new ArrayList<>(Result.lines(result.out));
    }

    /** Expects just one line that starts so. It has as many attached exceptions as the fragments show. */
    Outcomes expect(String startRegex, String... fragments) {
        List<String> found = new ArrayList<>(lines);
        found.removeIf(line -> !line.matches(startRegex + ".*"));
        Check.equal(1, found.size(), "lines that start with " + startRegex);
        Check.contains(found.get(0), fragments);
        Check.equal(attachments(startRegex + String.join(" ", fragments)), attachments(found.get(0)),
                "attachments of " + found.get(0));
        lines.remove(found.get(0));
        return this;
    }

    private static int attachments(String text) {
        return text.split("ATTACHED (?!InterruptedException)", -1).length - 1;
    }

    void expectTheRestPassed(int count) {
        lines.forEach(line -> Check.that(line.matches("\\S+ PASSED"), "unexpected outcome: " + line));
        Check.equal(count, lines.size(), "tests that passed");
    }
}
