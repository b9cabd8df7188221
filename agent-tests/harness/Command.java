package harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds any child process. It starts in the test's own directory, and ends with the test at the latest. */
public final class Command {
    private final ProcessBuilder builder = new ProcessBuilder(new ArrayList<>());
    private final Path directory;
    private final int timeoutSeconds;
    private final List<Child> started;
    private Path report;

    Command(Path directory, int timeoutSeconds, List<Child> started) {
        this.directory = directory;
        this.timeoutSeconds = timeoutSeconds;
        this.started = started;
        builder.directory(directory.toFile());
    }

    public Command args(String... arguments) {
        return args(Arrays.asList(arguments));
    }

    public Command args(List<String> arguments) {
        builder.command().addAll(arguments);
        return this;
    }

    public Command env(String name, String value) {
        builder.environment().put(name, value);
        return this;
    }

    public Command unset(String... names) {
        builder.environment().keySet().removeAll(Arrays.asList(names));
        return this;
    }

    /** Tells {@link Result#report} where this command writes its report. */
    public Command reportsTo(Path file) {
        report = file;
        return this;
    }

    public Child start() {
        if (builder.command().contains("sh") || builder.command().contains("bash")) {
            Platform.requireUnix("Unix shell");
        }
        Child child = new Child(Disk.unchecked(builder::start), builder.command(), directory, report, timeoutSeconds);
        started.add(child);
        return child;
    }

    /** Runs to the end with empty input. The exit status is the caller's to check. */
    public Result run() {
        return start().finish();
    }
}
