package harness;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** The compilers of other languages. They are slow, so their classes are for Java 8 and are kept between runs. */
enum Compiler {
    KOTLIN("KOTLIN_HOME", ".kt", "kotlin-compiler.jar", "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            "-jvm-target", "1.8", "-no-reflect", "-module-name", "my-shop"),
    SCALA("SCALA_HOME", ".scala", "*", "scala.tools.nsc.Main", "-usejavacp", "-release:8");

    /** Where the variable is not set, a path that names it, for the message of a skipped test. */
    final Path lib;
    private final String suffix;
    private final List<String> launch = new ArrayList<>();

    Compiler(String variable, String suffix, String jars, String... mainAndOptions) {
        lib = Paths.get(System.getenv().getOrDefault(variable, "/$" + variable), "lib").toAbsolutePath();
        this.suffix = suffix;
        launch.addAll(Arrays.asList("-XX:TieredStopAtLevel=1", "-cp", lib + File.separator + jars));
        launch.addAll(Arrays.asList(mainAndOptions));
    }

    /** The directory with the classes of the folder's sources in this language, if it has any. */
    Optional<Path> compile(Path folder, Path cache, Command command) {
        List<Path> sources = Disk.list(folder).stream().filter(file -> file.toString().endsWith(suffix))
                .collect(Collectors.toList());
        if (sources.isEmpty()) {
            return Optional.empty();
        }
        Path classes = cache.resolve(folder.getFileName() + "-" + hash(sources));
        if (!Files.isDirectory(classes)) {
            Path partial = Disk.unchecked(() -> Files.createTempDirectory(Disk.directory(cache), "partial-"));
            command.args(Jdk.tool("java")).args(launch).args("-Werror", "-d", partial.toString());
            sources.forEach(source -> command.args(source.toString()));
            Result result = command.run();
            Check.that(result.status == 0, "the compiler failed:\n" + result.out + result.err);
            // Another run may have got there first, with the same classes.
            if (!partial.toFile().renameTo(classes.toFile())) {
                Disk.delete(partial);
            }
        }
        return Optional.of(classes);
    }

    /** The sizes of the compiler's jars stand for its version. */
    private UUID hash(List<Path> sources) {
        StringBuilder inputs = new StringBuilder(launch.toString());
        Disk.list(lib).forEach(jar -> inputs.append(jar.toFile().length()).append('\n'));
        sources.forEach(source -> inputs.append(source.getFileName()).append('\n').append(Disk.read(source)));
        return UUID.nameUUIDFromBytes(inputs.toString().getBytes(StandardCharsets.UTF_8));
    }
}
