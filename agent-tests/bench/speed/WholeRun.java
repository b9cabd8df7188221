package speed;

import driver.Child;
import driver.Report;
import driver.Setup;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import programs.H2Workload;
import programs.OneCall;
import programs.Subject;

/** One run, from exec to exit, of a program that ends as {@link OneCall} does. */
final class WholeRun {
    private static final int STARTUP_ROUNDS = 150;
    private static final int H2_ROUNDS = 15;

    private final double millis;
    private final List<String> output;

    private WholeRun(Contender contender, boolean checkReport, Class<?> program)
            throws IOException, InterruptedException {
        List<String> libraries =
                program == H2Workload.class ? Collections.singletonList(Setup.jar("h2")) : Collections.emptyList();
        try (Child jvm = new Child(contender.command(Stub.CONSTANT, checkReport, libraries, program.getName()))) {
            output = jvm.finish();
            millis = jvm.millis();
            int expected = contender == Contender.UNTOUCHED ? Subject.constant(42) : Stub.VALUE;
            jvm.check(output.get(0).equals(Integer.toString(expected)), "printed " + output.get(0));
        }
        if (checkReport) {
            Report report = new Report(status("Pid:"), contender.id);
            report.expectFirst("calls", 1);
            report.expectFirst("fired", 1);
        }
    }

    static void measureStartup(Schedule schedule) throws IOException, InterruptedException {
        // Writing a report is no part of start-up, so the counts are checked in a run of their own.
        for (Contender contender : schedule.round(Contender::isEarlyret)) {
            new WholeRun(contender, true, OneCall.class);
        }
        for (int round = 0; round < schedule.rounds(STARTUP_ROUNDS); round++) {
            boolean everyone = round % 25 == 0;
            for (Contender contender : schedule.round(c -> everyone || Row.STARTUP.needsEveryRoundOf(c))) {
                WholeRun run = new WholeRun(contender, false, OneCall.class);
                Row.STARTUP.add(contender, run.millis);
                Row.MEMORY.add(contender, Double.parseDouble(run.status("VmHWM:")) / 1024);
            }
        }
    }

    static void measureH2(Schedule schedule) throws IOException, InterruptedException {
        for (int round = 0; round < schedule.rounds(H2_ROUNDS); round++) {
            boolean everyone = round % 10 == 0;
            for (Contender contender : schedule.round(c -> everyone || Row.H2.needsEveryRoundOf(c))) {
                Row.H2.add(contender, new WholeRun(contender, contender.isEarlyret(), H2Workload.class).millis);
            }
        }
    }

    private String status(String field) {
        return output.stream().filter(line -> line.startsWith(field)).findFirst().get().split("\\s+")[1];
    }
}
