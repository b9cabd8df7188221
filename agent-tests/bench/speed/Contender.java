package speed;

import driver.Report;
import driver.Setup;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A way to stub a method. */
enum Contender {
    UNTOUCHED("Untouched"),
    EDITED("Edited source"),
    BYTE_BUDDY("Byte Buddy advice"),
    BYTEMAN("Byteman, compiled"),
    BARE("Bare C agent"),
    FORCE("force"),
    PATCH("patch");

    final String heading;
    final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');

    Contender(String heading) {
        this.heading = heading;
    }

    boolean isEarlyret() {
        return this == FORCE || this == PATCH;
    }

    boolean supports(Stub stub) {
        return this != BARE || stub == Stub.CONSTANT;
    }

    /** The command that runs a program with the stub in place. */
    List<String> command(Stub stub, boolean report, List<String> libraries, String... program) throws IOException {
        List<String> flags = new ArrayList<>();
        List<String> classPath = new ArrayList<>(libraries);
        if (isEarlyret()) {
            flags.add(agentFlag(stub.rule, report));
        } else if (this == EDITED) {
            classPath.add("edited");
        } else if (this == BYTE_BUDDY) {
            flags.add("-javaagent:advice.jar=" + stub.method);
            classPath.add(Setup.jar("byte-buddy"));
        } else if (this == BYTEMAN) {
            String script = stub.method + ".btm";
            Files.write(Paths.get(script), stub.bytemanScript.getBytes(StandardCharsets.UTF_8));
            flags.add("-javaagent:" + Setup.jar("byteman") + "=script:" + script);
            flags.add("-Dorg.jboss.byteman.compile.to.bytecode");
        } else if (this == BARE) {
            flags.add("-agentpath:" + Setup.built("libbare_agent.so"));
        }
        classPath.add("classes");
        flags.add(0, Setup.JAVA);
        Collections.addAll(flags, "-cp", String.join(":", classPath));
        Collections.addAll(flags, program);
        return flags;
    }

    String agentFlag(String rules, boolean report) {
        return report ? Setup.agentFlag("engine=" + id, Report.OPTION, rules) : Setup.agentFlag("engine=" + id, rules);
    }
}
