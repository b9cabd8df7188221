package harness;

import java.nio.file.Path;
import java.nio.file.Paths;

/** The JDK that runs the harness, which is also the one under test. */
public final class Jdk {
    /** 8, 11, 17 and so on. */
    public static final int VERSION =
            Integer.parseInt(System.getProperty("java.specification.version").replaceFirst("^1\\.", ""));
    public static final Path HOME = home();

    private Jdk() {}

    /** The absolute path of {@code java}, {@code javac} or another tool. */
    public static String tool(String name) {
        return HOME.resolve("bin").resolve(name).toString();
    }

    private static Path home() {
        Path runtime = Paths.get(System.getProperty("java.home"));
        return runtime.endsWith("jre") ? runtime.getParent() : runtime;
    }
}
