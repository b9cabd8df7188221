package harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Builds a child JVM: -Xcheck:jni, the test's mode, and the agent with the test's engine and a report. */
public final class Jvm {
    private final TestCase test;
    private final Programs programs;
    private final List<String> launch = new ArrayList<>();
    private final List<String> flags = new ArrayList<>();
    private final List<String> flagsAfterAgent = new ArrayList<>();
    private final List<String> options = new ArrayList<>();
    private final List<String> rules = new ArrayList<>();
    private final List<Path> classPath = new ArrayList<>();
    private final Path report;
    private boolean agent = true;

    /** {@code programs} is null if the main class is not one of ours. */
    Jvm(TestCase test, Programs programs, String mainClass) {
        this.test = test;
        this.programs = programs;
        report = test.freshFile("report", ".json");
        launch.add(mainClass);
        if (programs != null) {
            classPath.add(programs.jar);
        }
        classPath.addAll(test.libraries());
    }

    /** Adds lines to a rule file. */
    public Jvm rules(String... lines) {
        return rules(Arrays.asList(lines));
    }

    public Jvm rules(List<String> lines) {
        rules.addAll(lines);
        return this;
    }

    /** Adds items to the agent's option string, such as {@code strict} or an inline rule. */
    public Jvm options(String... items) {
        if (Arrays.asList(items).contains("control")) {
            Platform.requireUnix("live control");
        }
        Collections.addAll(options, items);
        return this;
    }

    /** Adds JVM flags before -agentpath. */
    public Jvm flags(String... more) {
        Collections.addAll(flags, more);
        return this;
    }

    public Jvm flagsAfterAgent(String... more) {
        Collections.addAll(flagsAfterAgent, more);
        return this;
    }

    public Jvm classPath(Path... more) {
        Collections.addAll(classPath, more);
        return this;
    }

    /** Puts earlyret.jar on the class path. */
    public Jvm withApi() {
        return classPath(test.agentJar());
    }

    public Jvm withoutAgent() {
        agent = false;
        return this;
    }

    /** Adds arguments for {@code main}. */
    public Jvm args(String... arguments) {
        Collections.addAll(launch, arguments);
        return this;
    }

    public List<String> commandLine() {
        List<String> line = new ArrayList<>(Arrays.asList(Jdk.tool("java"), "-Dfile.encoding=UTF-8"));
        line.addAll(Jdk.CHECK_JNI);
        line.addAll(modeFlags());
        line.addAll(flags);
        if (agent) {
            line.add(test.agentFlag(String.join(",", agentOptions())));
        }
        line.addAll(flagsAfterAgent);
        // Up to JDK 17, the JDK's own code behind these two fails the check, with or without earlyret.
        String unclean = "-agentlib:jdwp.*|-javaagent:.*byteman.*";
        if (Jdk.VERSION <= 17 && line.stream().anyMatch(flag -> flag.matches(unclean))) {
            line.removeAll(Jdk.CHECK_JNI);
        }
        if (!classPath.isEmpty()) {
            Collections.addAll(line, "-cp", Disk.searchPath(classPath));
        }
        line.addAll(launch);
        return line;
    }

    /** For setting the environment before the start. */
    public Command command() {
        return test.command().args(commandLine()).reportsTo(report);
    }

    public Child start() {
        return command().start();
    }

    /** Runs to the end and expects exit status 0. */
    public Result run() {
        return runExpecting(0);
    }

    public Result runExpecting(int status) {
        return command().run().expectStatus(status);
    }

    private List<String> agentOptions() {
        List<String> items = new ArrayList<>();
        if (test.engine() != Engine.AUTO) {
            items.add("engine=" + test.engine());
        }
        items.add("report=" + report);
        if (!rules.isEmpty()) {
            items.add("rules=" + Disk.write(test.freshFile("rules", ".txt"), String.join("\n", rules) + "\n"));
        }
        items.addAll(options);
        return items;
    }

    private List<String> modeFlags() {
        switch (test.mode()) {
            case XINT:
                return Collections.singletonList("-Xint");
            case XCOMP:
                return Arrays.asList(
                        "-Xcomp", "-XX:CompileCommand=quiet", "-XX:CompileCommand=compileonly,programs.*::*");
            case APPCDS:
                Check.that(programs != null, "only a main class under programs/ can run in all modes");
                return test.archiveFlags(programs);
            default:
                return Collections.emptyList();
        }
    }
}
