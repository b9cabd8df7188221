package harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** What a finished process left. The expectations return this result, so that they chain. */
public final class Result {
    public final int status;
    public final String out;
    public final String err;
    private final Path reportFile;
    private Report report;

    Result(int status, String out, String err, Path reportFile) {
        this.status = status;
        this.out = out;
        this.err = err;
        this.reportFile = reportFile;
    }

    public static List<String> lines(String text) {
        return text.isEmpty() ? Collections.emptyList() : Arrays.asList(text.split("\n"));
    }

    public Result expectStatus(int expected) {
        if (status != expected) {
            throw new AssertionError("expected exit status " + expected + ", got " + status + "\n" + err);
        }
        return this;
    }

    /** Standard output is exactly these lines. */
    public Result expectOut(String... expected) {
        Check.sameLines(Arrays.asList(expected), lines(out));
        return this;
    }

    /** One line of standard output holds all the fragments. */
    public Result expectOutLine(String... fragments) {
        Check.lineWith(out, fragments);
        return this;
    }

    /** One line of standard error holds all the fragments. */
    public Result expectErrLine(String... fragments) {
        Check.lineWith(err, fragments);
        return this;
    }

    /** Standard error shows the source line, and below it a caret that starts at this column, counted from 1. */
    public Result expectCaret(String source, int column) {
        List<String> lines = lines(err);
        for (int i = 1; i < lines.size(); i++) {
            int margin = lines.get(i - 1).indexOf(source);
            if (margin >= 0 && lines.get(i).indexOf('^') == margin + column - 1) {
                return this;
            }
        }
        throw new AssertionError("no caret under column " + column + " of: " + source);
    }

    /** The JVM or command gave up before the program ran, with an error that holds all the fragments. */
    public Result expectRefusal(String... fragments) {
        expectStatus(1).expectOut().expectErrLine("error:");
        Check.contains(err, fragments);
        Check.lacks(err, "panicked");
        return this;
    }

    /** The agent logged nothing. */
    public Result expectQuiet() {
        Check.lacks(err, "earlyret:");
        return this;
    }

    public Report report() {
        if (report == null) {
            Check.that(reportFile != null && Files.exists(reportFile), "no report was written");
            report = new Report(Disk.read(reportFile));
        }
        return report;
    }
}
