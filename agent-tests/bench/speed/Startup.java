package speed;

import driver.Setup;
import java.io.IOException;
import programs.OneCall;

/** The time and memory of a program that makes one call, under one rule. */
enum Startup {
    CONSTANT("a constant", Stub.CONSTANT),
    WHEN("a `when` rule", Stub.INT);

    private static final int ROUNDS = 100;

    final Figures millis = new Figures("ms");
    final Figures memory = new Figures("MiB");
    final String label;
    private final Stub stub;

    Startup(String label, Stub stub) {
        this.label = label;
        this.stub = stub;
    }

    static void measure(Schedule schedule) throws IOException, InterruptedException {
        for (Startup startup : values()) {
            // Writing a report is no part of start-up, so the counts are checked in a run of their own.
            if (schedule.includes(Contender.AUTO)) {
                startup.run(Contender.AUTO, true).checkReport(Contender.AUTO, 1);
            }
            for (int round = 0; round < schedule.rounds(ROUNDS); round++) {
                for (Contender contender : schedule.round(Contender.UNTOUCHED, Contender.AUTO)) {
                    OneCallRun run = startup.run(contender, false);
                    startup.millis.add(contender, run.millis);
                    startup.memory.add(contender, run.peakMebibytes());
                }
            }
        }
    }

    private OneCallRun run(Contender contender, boolean report) throws IOException, InterruptedException {
        return new OneCallRun(contender, contender.command(Setup.JAVA, stub, report, OneCall.class.getName()));
    }
}
