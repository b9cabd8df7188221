package harness;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles in this JVM, with warnings as errors. */
public final class Javac {
    private Javac() {}

    /** Returns the output directory. */
    public static Path compile(List<Path> sources, Path output, String... options) {
        // Debian's manifests name optional jars that need not be installed, which the "path" check would flag.
        List<String> arguments = new ArrayList<>(Arrays.asList(
                "-Xlint:all,-path", "-Werror", "-proc:none", "-encoding", "UTF-8",
                "-d", Disk.directory(output).toString()));
        arguments.addAll(Arrays.asList(options));
        sources.forEach(source -> arguments.add(source.toString()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        if (ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(new String[0])) != 0) {
            throw new AssertionError("javac failed:\n" + messages);
        }
        return output;
    }
}
