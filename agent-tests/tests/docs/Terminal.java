package tests.docs;

import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Jdk;
import harness.Platform;
import harness.Result;
import harness.TestCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Types a page's {@code console} blocks into one shell. A command must print the lines below it, and succeed unless
 * {@code echo $?} follows. In those lines {@code ...} stands for any text, or alone for any number of lines.
 */
final class Terminal {
    private static final String END = "end of command, status ";
    /** These only look, so they can be repeated until a JVM in the background has got far enough. */
    private static final Pattern LOOKS_AT_A_JVM = Pattern.compile("(head|tail|earlyret (status|threads)) .*");
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(30);

    private final Child shell;

    Terminal(TestCase test) {
        Platform.requireUnix("Unix shell");
        Path bin = Disk.directory(test.directory().resolve("bin"));
        Disk.unchecked(() -> Files.createSymbolicLink(bin.resolve("earlyret"), test.binary()));
        shell = test.command("bash")
                .env("PATH", bin + ":" + Jdk.HOME.resolve("bin") + ":" + System.getenv("PATH"))
                .env("JUNIT", Disk.searchPath(test.libraries()))
                .start()
                .send("exec 2>&1; trap 'kill $(jobs -p) 2>/dev/null' EXIT");
    }

    void follow(List<String> blocks) throws InterruptedException {
        List<String> steps = Page.all("(?m)^\\$ (.*\n(?:(?!\\$ ).*\n)*)", String.join("", blocks));
        for (int i = 0; i < steps.size(); i++) {
            List<String> lines = Result.lines(steps.get(i));
            boolean showsStatus = i + 1 < steps.size() && steps.get(i + 1).startsWith("echo $?");
            expect(lines.get(0), lines.subList(1, lines.size()), showsStatus);
        }
        shell.finish();
    }

    private void expect(String command, List<String> lines, boolean mayFail) throws InterruptedException {
        Pattern expected = Pattern.compile(lines.stream().map(Terminal::regex).collect(Collectors.joining())
                + END + (mayFail ? "\\d+" : "0"));
        long deadline = System.nanoTime() + (LOOKS_AT_A_JVM.matcher(command).matches() ? PATIENCE : 0);
        for (String output; !expected.matcher(output = type(command)).matches(); Thread.sleep(50)) {
            Check.that(System.nanoTime() < deadline,
                    "`" + command + "` should print:\n" + String.join("\n", lines) + "\nbut printed:\n" + output);
        }
    }

    private static String regex(String line) {
        return line.equals("...") ? "(?s:.*)"
                : Arrays.stream(line.split(" ?\\.\\.\\. ?", -1)).map(Pattern::quote)
                        .collect(Collectors.joining(".*", "", "\n"));
    }

    private String type(String command) {
        shell.send("{ " + command.replace("cargo run --release --", "earlyret") + "\n} </dev/null");
        shell.send("status=$?; echo \"" + END + "$status\"; (exit $status)");
        StringBuilder output = new StringBuilder();
        String line;
        while (!(line = shell.readLine()).contains(END)) {
            output.append(line).append('\n');
        }
        return output + line;
    }
}
