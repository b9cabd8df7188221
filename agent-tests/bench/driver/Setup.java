package driver;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

/** What the {@code run} script found and built. The current folder holds its output and is ours to write in. */
public final class Setup {
    public static final String JAVA = System.getenv("JAVA_HOME") + "/bin/java";
    public static final String JCMD = System.getenv("JAVA_HOME") + "/bin/jcmd";
    public static final String BINARY = System.getProperty("bench.binary");
    public static final String API_JAR = System.getProperty("bench.api");

    private Setup() {}

    public static String jar(String name) {
        return System.getProperty("bench.jars") + "/" + name + ".jar";
    }

    public static String tomcatClassPath() {
        return "classes:" + jar("tomcat10-embed-core") + ":" + jar("jakarta-annotation-api");
    }

    public static String built(String name) {
        return new File(name).getAbsolutePath();
    }

    public static String describeMachine() throws IOException {
        String cpu = Files.readAllLines(Paths.get("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).trim())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        return System.getProperty("java.vm.name") + " " + System.getProperty("java.runtime.version") + "; " + cpu
                + ", " + Runtime.getRuntime().availableProcessors() + " cores.";
    }

    public static void exitWithUsage(String problem) {
        System.err.println(problem + "; see run --help");
        System.exit(2);
    }
}
