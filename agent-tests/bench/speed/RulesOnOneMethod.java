package speed;

import driver.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import programs.OneCall;

/** A whole run under a file of {@code when} rules on one method, whose one call satisfies only the last. */
enum RulesOnOneMethod {
    FEW(10_000),
    MANY(40_000);

    private static final int ROUNDS = 3;

    final Figures millis = new Figures("ms");
    private final int rules;
    private final String file;

    RulesOnOneMethod(int rules) {
        this.rules = rules;
        file = rules + "-on-one-method.rules";
    }

    static void measure(Schedule schedule) throws IOException, InterruptedException {
        if (!schedule.includes(Contender.AUTO)) {
            return;
        }
        for (RulesOnOneMethod size : values()) {
            size.writeRules();
            size.run(true).checkReport(Contender.AUTO, size.rules);
        }
        for (int round = 0; round < schedule.rounds(ROUNDS); round++) {
            for (RulesOnOneMethod size : values()) {
                size.millis.add(Contender.AUTO, size.run(false).millis);
            }
        }
    }

    private OneCallRun run(boolean report) throws IOException, InterruptedException {
        return new OneCallRun(Contender.AUTO, Arrays.asList(Setup.JAVA,
                Contender.AUTO.agentFlag("rules=" + file, report), "-cp", "classes", OneCall.class.getName()));
    }

    private void writeRules() throws IOException {
        List<String> lines = new ArrayList<>();
        for (int i = 1; i < rules; i++) {
            lines.add("programs.Subject.ofInt = 0 when arg0 == -" + i);
        }
        lines.addAll(Stub.INT.rules);
        Files.write(Paths.get(file), lines);
    }
}
