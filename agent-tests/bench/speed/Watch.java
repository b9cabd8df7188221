package speed;

import driver.Child;
import driver.Setup;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** {@code earlyret watch} on a JVM whose calls are timed, with the target and the clauses of a stub's rule. */
final class Watch {
    private final Child jvm;
    private final Process command;
    private final BufferedReader output;

    /** Returns once the watch is in force. */
    Watch(Child jvm, Stub stub) throws IOException {
        this.jvm = jvm;
        String target = stub.rules.get(0).replace(" = " + Stub.VALUE, "");
        command = new ProcessBuilder(Setup.BINARY, "watch", jvm.ask("pid", "\\d+"), target)
                .redirectErrorStream(true).start();
        output = new BufferedReader(new InputStreamReader(command.getInputStream(), StandardCharsets.UTF_8));
        expectLine("watching");
        // The method, or that its class is yet to be loaded.
        expectLine("programs.Subject");
    }

    void expectLine(String fragment) throws IOException {
        String line = output.readLine();
        jvm.check(line != null && line.contains(fragment), "its watch printed " + line + " instead of " + fragment);
    }

    void finish() throws IOException, InterruptedException {
        command.destroy();
        jvm.check(command.waitFor() == 0, "its watch has failed");
    }
}
