package tests.builds;

import harness.Check;
import harness.Command;
import harness.Disk;
import harness.Jdk;
import harness.Result;
import harness.TestCase;
import harness.Unavailable;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;

/** A copy of a project of agent-tests/builds, with a local Maven repository that is not the user's. */
final class Project {
    /** Maven 3.8 does not lock its repository. */
    private static final Object REPOSITORY_LOCK = new Object();

    final Path folder;
    private final TestCase test;
    /** What the builds download, kept between runs. */
    private final Path downloads;

    Project(TestCase test, String name) {
        this.test = test;
        folder = Disk.copy(test.sources().resolve("builds"), test.directory()).resolve(name);
        downloads = test.sources().resolveSibling("target/test-builds");
    }

    Result maven(String... arguments) {
        String mvn = tool("mvn");
        String repository = downloads.resolve("repository").toString();
        Disk.delete(folder.resolve("target/surefire-reports"));
        synchronized (REPOSITORY_LOCK) {
            test.earlyret("install-jar", "--repository", repository).run().expectStatus(0);
            return run(test.command(mvn, "--batch-mode", "--no-transfer-progress", "--file", folder.toString(),
                    "-Dmaven.repo.local=" + repository).args(arguments));
        }
    }

    /** Gradle and {@code install-jar} must each find the repository through the settings of a home made for them. */
    Result gradle(String... arguments) {
        String gradle = tool("gradle");
        String home = "-Duser.home=" + test.directory().resolve("home");
        test.file("home/.m2/settings.xml",
                "<settings><localRepository>${user.home}/moved</localRepository></settings>");
        test.earlyret("install-jar").env("MAVEN_OPTS", home).unset("MAVEN_ARGS").run()
                .expectOutLine(test.directory().resolve("home/moved").toString());
        return run(test.command(gradle, "--no-daemon", "--console=plain", "--warning-mode=fail", home,
                        "--project-dir", folder.toString())
                .args("--gradle-user-home", downloads.resolve("gradle").toString()).args(arguments)
                .env("PATH", test.binary().getParent() + File.pathSeparator + System.getenv("PATH")));
    }

    /** What turns on the manual's Maven profile. The space is one that a user's path may hold. */
    String agentProperty() {
        Path copy = Disk.copy(test.agentLibrary().getParent(), test.directory().resolve("my agent"));
        return "-Dearlyret.library=" + copy.resolve(test.agentLibrary().getFileName());
    }

    Outcomes surefireOutcomes() {
        return new Outcomes(folder.resolve("target/surefire-reports"));
    }

    private Result run(Command command) {
        Result result = command.env("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 " + String.join(" ", Jdk.CHECK_JNI))
                .run();
        // Surefire puts what a JVM prints natively, as -Xcheck:jni does, in such a file.
        Disk.find(folder, ".dumpstream").forEach(file -> Check.equal("", Disk.read(file), file.toString()));
        Check.lacks(result.out + result.err, "earlyret: warning", "earlyret: error");
        return result;
    }

    private static String tool(String name) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator)).map(folder -> Paths.get(folder, name))
                .filter(Files::isExecutable).findFirst()
                .orElseThrow(() -> new Unavailable("no " + name + " on PATH")).toString();
    }
}
