package tests.builds;

import harness.Check;
import harness.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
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

    void expectPassed(int count) {
        Check.equal(Collections.emptyList(), others, "failed or skipped");
        Check.equal(count, passed.size(), "passed, of " + passed);
    }

    /** The other test is the one that each project has, whose rule cannot fire. */
    void expectPassedAndOneNeverFired(int count) {
        Check.equal(1, others.size(), "failed or skipped, of " + others);
        Check.contains(others.get(0), "acme.Shop.price = 7", "never fired");
        Check.equal(count, passed.size(), "passed, of " + passed);
    }
}
