package speed;

import driver.Child;
import driver.Report;
import java.io.IOException;
import java.util.List;
import programs.OneCall;
import programs.Subject;

/** One run of {@link OneCall}, from exec to exit. */
final class OneCallRun {
    final double millis;
    private final List<String> output;

    OneCallRun(Contender contender, List<String> command) throws IOException, InterruptedException {
        try (Child jvm = new Child(command)) {
            output = jvm.finish();
            millis = jvm.millis();
            int expected = contender == Contender.UNTOUCHED ? Subject.ofInt(42) : Stub.VALUE;
            jvm.check(output.get(0).equals(Integer.toString(expected)), "printed " + output.get(0));
        }
    }

    double peakMebibytes() {
        return Double.parseDouble(status("VmHWM:")) / 1024;
    }

    /** The call must have reached each of the rules, and the last must have fired. */
    void checkReport(Contender contender, int rules) throws IOException {
        Report report = new Report(status("Pid:"), contender.engine);
        report.expectCount("calls", 1, rules);
        report.expectCount("fired", 0, rules - 1);
        report.expectLast("fired", 1);
    }

    private String status(String field) {
        return output.stream().filter(line -> line.startsWith(field)).findFirst().get().split("\\s+")[1];
    }
}
