package speed;

import driver.Engine;
import driver.Report;
import driver.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A way to stub a method. */
enum Contender {
    UNTOUCHED("Untouched", null),
    BYTE_BUDDY("Byte Buddy, counting", null),
    BYTEMAN("Byteman, compiled", null),
    BARE("Bare C agent", null),
    AUTO("auto", Engine.AUTO),
    FORCE("force", Engine.FORCE),
    PATCH("patch", Engine.PATCH);

    final String heading;
    /** Null for the peers. */
    final Engine engine;
    final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');

    Contender(String heading, Engine engine) {
        this.heading = heading;
        this.engine = engine;
    }

    boolean isEarlyret() {
        return engine != null;
    }

    /** The command that runs a program with the stub in place. */
    List<String> command(String java, Stub stub, boolean report, String... program) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(java);
        String classPath = "classes";
        if (isEarlyret()) {
            command.add(agentFlag(String.join(",", stub.rules), report));
        } else if (this == BYTE_BUDDY) {
            command.add("-javaagent:AdviceAgent.jar=" + stub);
            classPath += ":" + Setup.jar("byte-buddy");
        } else if (this == BYTEMAN) {
            command.add("-javaagent:" + Setup.jar("byteman") + "=script:"
                    + Files.write(Paths.get(stub + ".btm"), stub.bytemanScript));
            command.add("-Dorg.jboss.byteman.compile.to.bytecode");
        } else if (this == BARE) {
            command.add("-agentpath:" + Setup.built("libbare_agent.so"));
        }
        Collections.addAll(command, "-cp", classPath);
        Collections.addAll(command, program);
        return command;
    }

    String agentFlag(String rules, boolean report) {
        return report ? engine.agentFlag(Report.OPTION, rules) : engine.agentFlag(rules);
    }
}
