package tests.options;

import harness.Check;
import harness.Disk;
import harness.Engine;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.Arrays;
import java.util.List;

public final class LogTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";
    private static final List<String> LEVELS = Arrays.asList("off", "error", "warn", "info", "debug");
    private static final String ERROR = "earlyret: error:";
    private static final String WARNING = "earlyret: warning:";

    @Test(engines = Engine.AUTO)
    public void eachLevelAddsItsOwnLines() {
        for (int level = 0; level < LEVELS.size(); level++) {
            String log = run("log=" + LEVELS.get(level)).err;
            Check.equal(level >= 1, log.contains(ERROR), "errors at " + LEVELS.get(level));
            Check.equal(level >= 2, log.contains(WARNING), "warnings at " + LEVELS.get(level));
            Check.equal(level >= 3, log.contains("earlyret: info:"), "information at " + LEVELS.get(level));
            Check.that(level >= 4 || !log.contains("earlyret: debug:"), "debug lines at " + LEVELS.get(level));
        }
    }

    @Test(engines = Engine.AUTO)
    public void theDefaultIsWarningsOnStandardError() {
        Check.lacks(run().expectErrLine(ERROR).expectErrLine(WARNING).err, "earlyret: info:");
    }

    @Test(engines = Engine.AUTO)
    public void aLogFileReplacesStandardError() {
        run("log-file=my agent.log").expectQuiet();
        String log = Disk.read(directory().resolve("my agent.log"));
        Check.lineWith(log, ERROR, "Greeter.neverCalled");
        Check.lineWith(log, WARNING, "Absent.method", "never fired");
    }

    /** One rule fires, one is rejected and one waits. No level may touch standard output. */
    private Result run(String... options) {
        return java(GREETER).options(options)
                .rules(GREETER + ".greet = \"forced\"", GREETER + ".neverCalled = null", "some.Absent.method = 1")
                .args("ann").run().expectOut("forced");
    }
}
