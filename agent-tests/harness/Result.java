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
