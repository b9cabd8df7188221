package harness;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The JDK under test: the one that runs the harness, or another of that version in EARLYRET_TEST_JDK. */
public final class Jdk {
    /** 8, 11, 17 and so on. */
    public static final int VERSION =
            Integer.parseInt(System.getProperty("java.specification.version").replaceFirst("^1\\.", ""));
    public static final Path HOME = home();

    /**
     * Turns on the JNI check. Up to JDK 11 it also complains of signals that were ignored when the JVM started, as they
     * are under nohup, so that part is turned off there.
     */
    public static final List<String> CHECK_JNI = VERSION <= 11
            ? Arrays.asList("-Xcheck:jni", "-XX:+AllowUserSignalHandlers")
            : Collections.singletonList("-Xcheck:jni");

    private Jdk() {}

    /** The absolute path of {@code java}, {@code javac} or another tool. */
    public static String tool(String name) {
        return HOME.resolve("bin").resolve(name).toString();
    }

    private static Path home() {
        Path runtime = Paths.get(System.getenv().getOrDefault("EARLYRET_TEST_JDK", System.getProperty("java.home")));
        return runtime.endsWith("jre") ? runtime.getParent() : runtime;
    }
}
