package harness;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What all the tests of a run share: the product, the sources, and what is built from them once. */
final class Workspace {
    final Path binary;
    final Path sources;
    final Path work;
    private final Once<Path> artifacts = new Once<>();
    private final Once<Result> fetches = new Once<>();
    private final Once<Programs> programs = new Once<>();
    private final Once<SharedArchive> archives = new Once<>();

    Workspace(Path binary, Path sources, Path work) {
        this.binary = binary;
        this.sources = sources;
        this.work = work;
    }

    /** A command that sees this JDK and this run's cache, and none of the user's JVM options. */
    Command command(Path directory, int timeoutSeconds, List<Child> started) {
        return new Command(directory, timeoutSeconds, started)
                .env("JAVA_HOME", Jdk.HOME.toString())
                .env("XDG_CACHE_HOME", Disk.directory(work.resolve("cache")).toString())
                .env("LC_ALL", "C.UTF-8")
                .unset("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "CLASSPATH");
    }

    Path agentLibrary() {
        return artifacts.get("the agent library", () -> askBinary("path"));
    }

    Path agentJar() {
        return artifacts.get("the agent jar", () -> askBinary("path", "--jar"));
    }

    Result fetchWithMaven(String library) {
        return fetches.get(library,
                () -> setUpCommand().args("bash", sources.resolve("maven-jars").toString(), library).run());
    }

    /** A package is compiled once for each set of libraries, such as two releases of a framework. */
    Programs programs(String packageName, List<Path> libraries) {
        String name = libraries.isEmpty() ? packageName : Integer.toHexString(libraries.hashCode()) + "/" + packageName;
        return programs.get(name, () -> {
            List<Path> classPath = new ArrayList<>(libraries);
            classPath.add(agentJar());
            Path folder = sources.resolve(packageName.replace('.', '/'));
            Path output = Disk.directory(output(name));
            for (Compiler compiler : Compiler.values()) {
                compiler.compile(folder, sources.resolveSibling("target/test-classes"), setUpCommand())
                        .ifPresent(classes -> classPath.add(Disk.copy(classes, output)));
            }
            return new Programs(sources, folder, classPath, output);
        });
    }

    /** Compiles a class of {@code programs.generated} whose source a test wrote. */
    Programs generated(String simpleName, String source) {
        return programs.get(simpleName, () -> {
            Path file = Disk.write(work.resolve("generated").resolve(simpleName).resolve(simpleName + ".java"), source);
            return new Programs(sources, file.getParent(), Collections.singletonList(agentJar()), output(simpleName));
        });
    }

    SharedArchive archive(Programs of) {
        return archives.get("an archive of " + of.jar, () -> new SharedArchive(of, setUpCommand()));
    }

    private Path output(String name) {
        return work.resolve("programs").resolve(name);
    }

    private Path askBinary(String... arguments) {
        return Paths.get(setUpCommand().args(binary.toString()).args(arguments).run().expectStatus(0).out.trim());
    }

    private Command setUpCommand() {
        return command(Disk.directory(work.resolve("set-up")), 300, new ArrayList<>());
    }
}
