package harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The base of every test class. Each run of a test gets a new instance and an empty directory. */
public abstract class TestCase {
    private final List<Child> children = new CopyOnWriteArrayList<>();
    private final List<Path> classLoadLogs = new CopyOnWriteArrayList<>();
    private final AtomicInteger files = new AtomicInteger();
    private final List<Path> libraries = new ArrayList<>();
    private Workspace workspace;
    private Variant variant;
    private Path directory;

    protected TestCase() {}

    public final Engine engine() {
        return variant.engine;
    }

    public final Mode mode() {
        return variant.mode;
    }

    /** The children's working directory, kept only if the test fails. */
    public final Path directory() {
        return directory;
    }

    /** The agent-tests directory. */
    public final Path sources() {
        return workspace.sources;
    }

    public final Path binary() {
        return workspace.binary;
    }

    public final Path agentLibrary() {
        return workspace.agentLibrary();
    }

    /** The JVM flag that loads the agent with exactly these options. */
    public final String agentFlag(String options) {
        return "-agentpath:" + agentLibrary() + "=" + options;
    }

    public final Path agentJar() {
        return workspace.agentJar();
    }

    /** The jars that the test's {@link Test#needs} names. */
    public final List<Path> libraries() {
        return new ArrayList<>(libraries);
    }

    /** Compiles a package such as {@code programs.basics}, once a run, against earlyret.jar and the libraries. */
    public final Programs programs(String packageName) {
        return workspace.programs(packageName, libraries());
    }

    /** A JVM with the agent. If the main class is under {@code programs}, its package is on the class path. */
    public final Jvm java(String mainClass) {
        boolean ours = mainClass.startsWith("programs.");
        return new Jvm(this, ours ? programs(mainClass.substring(0, mainClass.lastIndexOf('.'))) : null, mainClass);
    }

    /** A JVM with the agent, for classes that the test compiled itself. */
    public final Jvm javaFrom(Path classes, String mainClass) {
        return new Jvm(this, null, mainClass).classPath(classes);
    }

    /** Compiles one file of {@code programs/} with other javac options than the usual, into a new directory. */
    public final Path compile(String program, String... options) {
        Path source = sources().resolve(program.replace('.', '/') + ".java");
        return Javac.compile(Collections.singletonList(source), freshFile("classes", ""), options);
    }

    /** The earlyret binary with these arguments. */
    public final Command earlyret(String... arguments) {
        return command(binary().toString()).args(arguments);
    }

    public final Command command(String... line) {
        return workspace.command(directory, variant.test.timeoutSeconds(), children).args(line);
    }

    /** The report so far of a child that has the {@code control} option. */
    public final Report status(Child child) {
        Platform.requireUnix("live control");
        return new Report(earlyret("status", child.pid(), "--json").run().expectStatus(0).out);
    }

    /** Asks for a child's status until it shows what the agent does in the background, and returns that status. */
    public final Report awaitStatus(Child child, String awaited, Predicate<Report> shows) {
        Report report = status(child);
        while (!shows.test(report)) {
            child.pauseBeforeLookingAgain(awaited);
            report = status(child);
        }
        return report;
    }

    /** Sends a child a signal such as "TERM". Unlike {@link Process#destroy}, this leaves its streams open. */
    public final void signal(Child child, String name) {
        command("sh", "-c", "kill -" + name + " " + child.pid()).run().expectStatus(0);
    }

    /** Writes lines to a file in the test's directory. */
    public final Path file(String name, String... lines) {
        return Disk.write(directory.resolve(name), String.join("\n", lines) + "\n");
    }

    final Programs generated(String simpleName, String source) {
        return workspace.generated(simpleName, source);
    }

    final Path freshFile(String prefix, String suffix) {
        return directory.resolve(prefix + "-" + files.incrementAndGet() + suffix);
    }

    final List<String> archiveFlags(Programs programs) {
        Path log = freshFile("class-loads", ".log");
        classLoadLogs.add(log);
        return workspace.archive(programs).flags(log);
    }

    final void begin(Workspace shared, Variant running) {
        workspace = shared;
        variant = running;
        for (Library library : running.test.needs()) {
            libraries.addAll(library.jars.find(shared));
        }
        // Commas and brackets mean something in the agent's options, which name files in here.
        directory = Disk.directory(shared.work.resolve(running.toString().replaceAll("[^\\w.]+", "-")));
    }

    final void stopChildren() {
        children.forEach(Child::stop);
    }

    /** What every test must satisfy, whatever it asserts itself. */
    final void expectHealthyChildren() {
        children.forEach(Child::expectNoJniComplaint);
        for (Path file : Disk.list(directory)) {
            Check.that(!file.getFileName().toString().startsWith("hs_err"), "a JVM crashed: see " + file);
        }
        classLoadLogs.forEach(SharedArchive::expectUsed);
    }

    /** The last few children, and the first, which is often the JVM that they all talk to. */
    final String transcript() {
        return IntStream.range(0, children.size()).filter(index -> index == 0 || index >= children.size() - 3)
                .mapToObj(index -> children.get(index).transcript()).collect(Collectors.joining());
    }
}
