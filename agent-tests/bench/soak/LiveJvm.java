package soak;

import driver.Child;
import driver.Setup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A JVM under the JNI check, and an operator's commands against it. */
final class LiveJvm implements AutoCloseable {
    static final int JDK =
            Integer.parseInt(System.getProperty("java.specification.version").replaceFirst("^1\\.", ""));

    final Child program;
    final String pid;

    LiveJvm(Class<?> main, String... flags) throws IOException {
        this(main.getName(), flags);
    }

    LiveJvm(String main, String... flags) throws IOException {
        // glibc counts the freed blocks in each thread's cache as in use, and those caches take minutes to fill.
        List<String> command = new ArrayList<>(Arrays.asList("env", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0"));
        Collections.addAll(command, Setup.JAVA, "-Xcheck:jni", "-cp", "classes:" + Setup.API_JAR);
        if (JDK <= 11) {
            // There -Xcheck:jni also complains of signals that were ignored at the start, as they are under nohup.
            command.add("-XX:+AllowUserSignalHandlers");
        }
        if (JDK > 8) {
            // The programs read how often the JVM has retransformed a class.
            command.add("--add-opens=java.base/java.lang=ALL-UNNAMED");
        }
        Collections.addAll(command, flags);
        command.add(main);
        program = new Child(command);
        pid = program.ask("pid", "\\d+");
    }

    /** Runs {@code earlyret VERB PID ARGUMENTS}, which must succeed, and returns its output. */
    String control(String verb, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(Arrays.asList(Setup.BINARY, verb, pid));
        Collections.addAll(command, arguments);
        try (Child client = new Child(command)) {
            return String.join("\n", client.finish());
        } catch (AssertionError refused) {
            throw program.failure("was the target of " + refused.getMessage());
        }
    }

    /** -Xcheck:jni complains on standard output, so nothing may be left there. */
    void finish() throws IOException, InterruptedException {
        List<String> unasked = program.finish();
        program.check(unasked.isEmpty(), "printed " + unasked);
    }

    @Override
    public void close() throws IOException {
        program.close();
    }
}
