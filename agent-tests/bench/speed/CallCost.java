package speed;

import driver.Child;
import driver.Report;
import driver.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import programs.Caller;
import programs.HotCalls;

/** One contender's JVM in a measurement of nanoseconds a call. */
final class CallCost {
    private static final int ROUNDS = 5;
    private static final int BATCHES = 11;
    private static final int WARM_UP_BATCHES = 20;
    private static final double NANOS_PER_BATCH = 10e6;

    private final Contender contender;
    private final Stub stub;
    private final int threads;
    private final Child jvm;
    private final Samples nanosPerCall = new Samples();
    private int chunks = 1;
    private long calls;

    private CallCost(Contender contender, Stub stub, int threads) throws IOException {
        this.contender = contender;
        this.stub = stub;
        this.threads = threads;
        // -Xbatch: compiling ends within the warm-up however busy the machine is.
        jvm = new Child(contender.command(stub, true, Collections.emptyList(), "-Xbatch", "-Xms32m", "-Xmx32m",
                "-XX:+AlwaysPreTouch", HotCalls.class.getName(), stub.method, Integer.toString(threads)));
    }

    static void measure(Schedule schedule, Row row, Stub stub, int threads) throws IOException, InterruptedException {
        for (int round = 0; round < schedule.rounds(ROUNDS); round++) {
            List<CallCost> costs = new ArrayList<>();
            boolean everyone = round % 3 == 0;
            Predicate<Contender> takesPart = c -> c.supports(stub) && (everyone || row.needsEveryRoundOf(c));
            for (Contender contender : schedule.round(takesPart)) {
                CallCost cost = new CallCost(contender, stub, threads);
                cost.warmUp();
                costs.add(cost);
            }
            for (int batch = 0; batch < BATCHES; batch++) {
                for (CallCost cost : Schedule.shuffled(costs)) {
                    cost.nanosPerCall.add(cost.timeBatch());
                }
            }
            for (CallCost cost : costs) {
                cost.finish();
                row.add(cost.contender, cost.nanosPerCall.median());
            }
        }
    }

    private void warmUp() throws IOException {
        jvm.ask("probe", Long.toString(expectedResult(true)));
        calls++;
        for (int batch = 0; batch < WARM_UP_BATCHES; batch++) {
            double fitting = NANOS_PER_BATCH / timeBatch() / HotCalls.CALLS_PER_CHUNK;
            chunks = (int) Math.ceil(Math.min(fitting, chunks * 8.0));
        }
    }

    private double timeBatch() throws IOException {
        long batchCalls = (long) chunks * HotCalls.CALLS_PER_CHUNK * threads;
        String answer = jvm.ask(Integer.toString(chunks), batchCalls * expectedResult(false) + " \\d+");
        calls += batchCalls;
        return Double.parseDouble(answer.split(" ")[1]) / batchCalls;
    }

    private long expectedResult(boolean probe) {
        boolean fires = contender != Contender.UNTOUCHED && (probe || stub.firesOnEveryCall());
        return fires ? Stub.VALUE : new Caller(stub.method, probe).sum(1);
    }

    private void finish() throws IOException, InterruptedException {
        String pid = jvm.ask("pid", "\\d+");
        jvm.finish();
        jvm.close();
        if (contender.isEarlyret()) {
            Report report = new Report(pid, contender.id);
            report.expectFirst("fired", stub.firesOnEveryCall() ? calls : 1);
            if (stub == Stub.ONCE) {
                // It counts calls until it is disarmed, and no program can tell when that was.
                report.expectFirst("state", "spent");
            } else {
                report.expectFirst("calls", calls);
            }
        }
    }
}
