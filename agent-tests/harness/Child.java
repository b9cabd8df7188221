package harness;

import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** A running process, to talk to line by line. Every wait fails the test once the process's time is up. */
public final class Child {
    private static final Pattern JNI_COMPLAINT =
            Pattern.compile("(WARNING|FATAL ERROR) in native method|WARNING: JNI|Warning: Calling other JNI functions"
                    + "|Warning: SIG\\w+ handler");

    private final Process process;
    private final String commandLine;
    private final Path directory;
    private final Path report;
    private final long deadline;
    private final PrintWriter in;
    private final Capture out;
    private final Capture err;

    Child(Process process, List<String> command, Path directory, Path report, int timeoutSeconds) {
        this.process = process;
        this.commandLine = String.join(" ", command);
        this.directory = directory;
        this.report = report;
        deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(timeoutSeconds);
        in = new PrintWriter(new OutputStreamWriter(process.getOutputStream(), StandardCharsets.UTF_8), true);
        out = new Capture(process.getInputStream());
        err = new Capture(process.getErrorStream());
    }

    /** As text, since it is mostly wanted as an argument. */
    public String pid() {
        try {
            if (Jdk.VERSION > 8) {
                return Process.class.getMethod("pid").invoke(process).toString();
            }
            Field pid = process.getClass().getDeclaredField("pid");
            pid.setAccessible(true);
            return pid.get(process).toString();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError("cannot read a child's pid", e);
        }
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public Child send(String line) {
        in.println(line);
        return this;
    }

    public String readLine() {
        return awaitLine("");
    }

    /** Sends a line and reads one. */
    public String ask(String line) {
        return send(line).readLine();
    }

    /** Reads standard output up to the next line that contains the fragment, and returns that line. */
    public String awaitLine(String fragment) {
        return await(out, fragment);
    }

    /** Like {@link #awaitLine}, on standard error. */
    public String awaitErrLine(String fragment) {
        return await(err, fragment);
    }

    /** Closes the input and waits for the end. The result holds all the output, lines already read included. */
    public Result finish() {
        in.close();
        return awaitExit();
    }

    /** Waits for the end with the input left open. */
    public Result awaitExit() {
        Check.that(exitsWithin(deadline - System.nanoTime()), "timed out");
        return new Result(process.exitValue(), out.whole(deadline), err.whole(deadline), report);
    }

    /** Ends the process if it still runs: politely first, so that {@code earlyret run} can end its own child. */
    public void stop() {
        if (process.isAlive()) {
            process.destroy();
            if (!exitsWithin(TimeUnit.SECONDS.toNanos(3))) {
                process.destroyForcibly();
                exitsWithin(TimeUnit.SECONDS.toNanos(10));
            }
        }
    }

    /** Looks again and again, for as long as this process may live. */
    public void awaitCondition(String awaited, BooleanSupplier holds) {
        while (!holds.getAsBoolean()) {
            pauseBeforeLookingAgain(awaited);
        }
    }

    /** Waits a moment between two looks at this process. */
    void pauseBeforeLookingAgain(String awaited) {
        Check.that(System.nanoTime() - deadline < 0, "timed out waiting for " + awaited);
        Check.that(!exitsWithin(TimeUnit.MILLISECONDS.toNanos(20)), "the child ended before " + awaited);
    }

    void expectNoJniComplaint() {
        Check.that(!JNI_COMPLAINT.matcher(out.soFar() + err.soFar()).find(), "-Xcheck:jni complained");
    }

    String transcript() {
        return "$ cd " + directory + "\n$ " + commandLine + "\n"
                + section("stdout", out.soFar()) + section("stderr", err.soFar());
    }

    private static String section(String title, String text) {
        int limit = 4000;
        String shown = text.length() <= limit ? text
                : text.substring(0, limit / 2) + "\n[...]\n" + text.substring(text.length() - limit / 2);
        return text.isEmpty() ? "" : "--- " + title + "\n" + shown + (shown.endsWith("\n") ? "" : "\n");
    }

    private String await(Capture stream, String fragment) {
        for (String line; (line = stream.nextLine(deadline)) != null; ) {
            if (line.contains(fragment)) {
                return line;
            }
        }
        throw new AssertionError("the child ended or timed out before printing a line with '" + fragment + "'");
    }

    private boolean exitsWithin(long nanoseconds) {
        try {
            return process.waitFor(nanoseconds, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw new AssertionError("interrupted while waiting for a child", e);
        }
    }
}
