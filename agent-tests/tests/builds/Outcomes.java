package tests.builds;

import harness.Check;
import harness.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The tests that a build ran, from its JUnit-style XML reports. */
final class Outcomes {
    private final List<String> passed = new ArrayList<>();
    private final List<String> others = new ArrayList<>();

    Outcomes(Path reports) {
        Check.that(Files.isDirectory(reports), "the build ran no tests");
        for (Path file : Disk.list(reports)) {
            if (file.getFileName().toString().matches("TEST-.*\\.xml")) {
                passed.addAll(Xml.select(file, "//testcase[not(failure or error or skipped)]/@name"));
                others.addAll(Xml.select(file, "//testcase/failure | //testcase/error | //testcase/skipped"));
            }
        }
    }

    /** Each of the other tests fails, and each text is in one failure. */
    void expect(int passes, String... failures) {
        Check.equal(failures.length, others.size(), "failed or skipped, of " + others);
        for (String text : failures) {
            Check.equal(1, others.stream().filter(failure -> failure.contains(text)).count(), text + " in " + others);
        }
        Check.equal(passes, passed.size(), "passed, of " + passed);
    }
}
