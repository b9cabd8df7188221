package speed;

import driver.Child;
import driver.Report;
import driver.Rounds;
import driver.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import programs.Caller;
import programs.HotCalls;

/** One contender's JVM in a measurement of nanoseconds a call. */
final class CallCost {
    private static final int ROUNDS = 3;
    private static final int BATCHES = 11;
    private static final int WARM_UP_BATCHES = 25;
    private static final double NANOS_PER_BATCH = 10e6;

    private final CallRow row;
    private final Contender contender;
    private final Child jvm;
    /** Null unless the stub's rule is only a watch, which changes no result. */
    private final Watch watch;
    private final long realValue;
    private final Samples nanosPerCall = new Samples();
    private int callsPerBatch = 100;
    private long calls;
    /** As the caller saw it. */
    private long fired;

    private CallCost(CallRow row, Contender contender) throws IOException {
        this.row = row;
        this.contender = contender;
        realValue = new Caller(row.stub.method, false).sum(1);
        boolean isWatched = row.setting == Setting.WATCHED;
        // -Xbatch: compiling ends within the warm-up however busy the machine is.
        List<String> command = contender.command(row.setting.java(), row.stub, true, "-Xbatch", "-Xms32m", "-Xmx32m",
                "-XX:+AlwaysPreTouch", HotCalls.class.getName(), row.stub.method, Integer.toString(row.setting.frames),
                row.setting == Setting.VIRTUAL ? "virtual" : "platform");
        if (isWatched) {
            command.set(1, contender.agentFlag("control", true));
        }
        jvm = new Child(command);
        watch = isWatched ? new Watch(jvm, row.stub) : null;
    }

    /** Rows with the same stub share their rounds, so that a ratio between them compares like with like. */
    static void measure(Schedule schedule, Set<CallRow> rows) throws IOException, InterruptedException {
        for (Stub stub : Stub.values()) {
            List<CallRow> together = new ArrayList<>();
            for (CallRow row : rows) {
                if (!row.setting.hasJdk()) {
                    row.nanos.skip(row.setting.jdkVariable + " is not set");
                } else if (row.stub == stub) {
                    together.add(row);
                }
            }
            if (!together.isEmpty()) {
                System.err.println("measuring " + stub.rules);
                for (int round = 0; round < schedule.rounds(ROUNDS); round++) {
                    measureRound(schedule, together);
                }
            }
        }
    }

    private static void measureRound(Schedule schedule, List<CallRow> rows) throws IOException, InterruptedException {
        List<CallCost> costs = new ArrayList<>();
        for (CallRow row : Rounds.shuffled(rows)) {
            for (Contender contender : schedule.round(row.contenders)) {
                CallCost cost = new CallCost(row, contender);
                cost.prepare();
                costs.add(cost);
            }
        }
        for (int batch = 0; batch < BATCHES; batch++) {
            for (CallCost cost : Rounds.shuffled(costs)) {
                cost.nanosPerCall.add(cost.timeBatch());
            }
        }
        for (CallCost cost : costs) {
            cost.finish();
            cost.row.nanos.add(cost.contender, cost.nanosPerCall.median());
        }
    }

    private void prepare() throws IOException {
        if (watch != null) {
            watch.expectLine(") = " + jvm.ask("probe", "\\d+"));
            calls++;
            fired++;
        } else if (row.stub.fires == Stub.Fires.ON_PROBE && contender != Contender.UNTOUCHED) {
            count(1, jvm.ask("probe", Integer.toString(Stub.VALUE)));
        }
        warmUp();
        if (row.setting == Setting.MANY_THREADS) {
            // Only now, so that the threads meet the code that is timed and not the breakpoint that came before it.
            count(HotCalls.OTHER_THREADS, jvm.ask("threads", "\\d+"));
            warmUp();
        }
    }

    private void warmUp() throws IOException {
        for (int batch = 0; batch < WARM_UP_BATCHES; batch++) {
            callsPerBatch = (int) Math.ceil(Math.min(NANOS_PER_BATCH / timeBatch(), callsPerBatch * 8.0));
        }
    }

    private double timeBatch() throws IOException {
        String[] sumAndNanos = jvm.ask(Integer.toString(callsPerBatch), "\\d+ \\d+").split(" ");
        count(callsPerBatch, sumAndNanos[0]);
        return Double.parseDouble(sumAndNanos[1]) / callsPerBatch;
    }

    /** A call gives either the real value or the stub's, so the sum tells how many gave which. */
    private void count(int newCalls, String sum) throws IOException {
        long excess = Long.parseLong(sum) - newCalls * realValue;
        long excessPerFiring = Stub.VALUE - realValue;
        jvm.check(excess % excessPerFiring == 0, "summed " + newCalls + " calls to " + sum);
        calls += newCalls;
        fired += excess / excessPerFiring;
    }

    private void finish() throws IOException, InterruptedException {
        String pid = jvm.ask("pid", "\\d+");
        if (watch != null) {
            watch.finish();
        }
        List<String> lastLines = jvm.finish();
        jvm.check(contender == Contender.UNTOUCHED ? fired == 0 : row.stub.allows(fired, calls),
                "got the stub's value from " + fired + " of " + calls + " calls");
        if (contender == Contender.BYTE_BUDDY) {
            jvm.check(lastLines.contains(Long.toString(calls)), "counted " + lastLines + " of " + calls + " calls");
        }
        jvm.close();
        if (contender.isEarlyret()) {
            Report report = new Report(pid, contender.engine);
            report.expectCount("calls", calls, row.stub.rules.size());
            report.expectLast("fired", fired);
        }
    }
}
