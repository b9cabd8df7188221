package driver;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;

/** A child process that is killed if it keeps the driver waiting, and whose failures show all that it said. */
public final class Child implements AutoCloseable {
    private static final long TIMEOUT_SECONDS = 120;
    private static final Timer WATCHDOG = new Timer("watchdog", true);

    private final List<String> command;
    private final Path errors = Files.createTempFile(Paths.get("."), "stderr", ".txt");
    private final Process process;
    private final long started;
    private final BufferedReader output;
    private long ended;
    private volatile boolean hung;

    public Child(List<String> command) throws IOException {
        this.command = command;
        process = new ProcessBuilder(command).redirectError(errors.toFile()).start();
        started = System.nanoTime();
        output = new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8));
    }

    /** Sends a line and returns the answer, which must match a regular expression. */
    public String ask(String question, String answerPattern) throws IOException {
        try {
            process.getOutputStream().write((question + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
        } catch (IOException dead) {
            throw failure("ended before \"" + question + "\": " + remainingLines());
        }
        String answer = readLine();
        check(answer != null && answer.matches(answerPattern),
                "answered \"" + question + "\" with " + answer + " instead of " + answerPattern);
        return answer;
    }

    /** From exec until its next line, which must be this one. */
    public double millisUntil(String expected) throws IOException {
        String line = readLine();
        double millis = (System.nanoTime() - started) / 1e6;
        check(expected.equals(line), "printed " + line + " instead of " + expected);
        return millis;
    }

    /** Ends the input, waits for a clean exit, and returns the output not read yet. */
    public List<String> finish() throws IOException, InterruptedException {
        process.getOutputStream().close();
        List<String> lines = remainingLines();
        int status = process.waitFor();
        ended = System.nanoTime();
        check(status == 0, "exited with status " + status + " after printing " + lines);
        check(!errorText().contains("earlyret: error"), "logged an error");
        return lines;
    }

    /** From exec to exit; known after {@link #finish}. */
    public double millis() {
        return (ended - started) / 1e6;
    }

    public void check(boolean holds, String otherwise) throws IOException {
        if (!holds) {
            throw failure(otherwise);
        }
    }

    public AssertionError failure(String what) throws IOException {
        String hang = hung ? " (killed after " + TIMEOUT_SECONDS + " s of silence)" : "";
        return new AssertionError(String.join(" ", command) + "\n" + what + hang + "\n" + errorText());
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        Files.delete(errors);
    }

    private List<String> remainingLines() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line = readLine(); line != null; line = readLine()) {
            lines.add(line);
        }
        return lines;
    }

    private String readLine() throws IOException {
        TimerTask kill = new TimerTask() {
            @Override
            public void run() {
                hung = true;
                process.destroyForcibly();
            }
        };
        WATCHDOG.schedule(kill, TIMEOUT_SECONDS * 1000);
        try {
            return output.readLine();
        } finally {
            kill.cancel();
        }
    }

    private String errorText() throws IOException {
        return new String(Files.readAllBytes(errors), StandardCharsets.UTF_8);
    }
}
