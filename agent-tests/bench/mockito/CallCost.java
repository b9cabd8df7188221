package mockito;

import driver.Child;
import driver.Rounds;
import driver.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import programs.stubs.StubbedCalls;
import programs.stubs.Way;

/** One library's JVM in a measurement of nanoseconds a stubbed call. */
final class CallCost {
    private static final int ROUNDS = 3;
    /** As many as a stub of earlyret's records. */
    private static final int FIRST_CALLS = 10_000;
    private static final int WARM_UP_BATCHES = 25;
    private static final int BATCHES = 11;
    private static final double NANOS_PER_BATCH = 20e6;

    private final Library library;
    private final Child jvm;
    private final Samples nanosPerCall = new Samples();
    private int callsPerBatch = FIRST_CALLS;

    private CallCost(Library library, Way way) throws IOException {
        this.library = library;
        jvm = library.start(StubbedCalls.class, way);
    }

    static void measure(Rounds rounds) throws IOException, InterruptedException {
        for (Way way : EnumSet.range(Way.RETURNS, Way.OVERRIDABLE)) {
            Comparison first = new Comparison();
            Comparison warm = new Comparison();
            for (int round = 0; round < rounds.inPlaceOf(ROUNDS); round++) {
                measureRound(way, first, warm);
            }
            warm.judge(10, "A call, " + way.label, "ns");
            first.judge(10, "The same, over the first 10,000", "ns");
        }
    }

    private static void measureRound(Way way, Comparison first, Comparison warm)
            throws IOException, InterruptedException {
        List<CallCost> costs = new ArrayList<>();
        for (Library library : Comparison.round()) {
            CallCost cost = new CallCost(library, way);
            first.add(library, cost.timeBatch());
            cost.warmUp();
            costs.add(cost);
        }
        for (int batch = 0; batch < BATCHES; batch++) {
            for (CallCost cost : Rounds.shuffled(costs)) {
                cost.nanosPerCall.add(cost.timeBatch());
            }
        }
        for (CallCost cost : costs) {
            cost.jvm.finish();
            cost.jvm.close();
            warm.add(cost.library, cost.nanosPerCall.median());
        }
    }

    private void warmUp() throws IOException {
        for (int batch = 0; batch < WARM_UP_BATCHES; batch++) {
            callsPerBatch = (int) Math.ceil(Math.min(NANOS_PER_BATCH / timeBatch(), callsPerBatch * 8.0));
        }
    }

    private double timeBatch() throws IOException {
        return Double.parseDouble(jvm.ask("calls " + callsPerBatch, "\\d+")) / callsPerBatch;
    }
}
