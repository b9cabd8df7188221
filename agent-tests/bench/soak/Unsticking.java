package soak;

import driver.Engine;
import driver.Samples;
import driver.Table;
import java.io.IOException;
import java.util.function.IntFunction;
import programs.StuckWorker;

/** Frees the same worker again and again, checking the value, the lock and the interrupt flag each time. */
final class Unsticking {
    private final String job;
    private final String target;
    private final Object value;

    private Unsticking(String job, String target, Object value) {
        this.job = job;
        this.target = target;
        this.value = value;
    }

    static void regex(int times) throws IOException, InterruptedException {
        // The real match could only ever give false.
        repeat("Regex, at least " + Table.count(StuckWorker.REGEX_FRAMES) + " frames deep", times,
                turn -> new Unsticking("regex", "java.util.regex.Matcher.matches", true));
    }

    static void locks(int times) throws IOException, InterruptedException {
        // The finally block is the target's own in one turn, and a callee's in the next.
        repeat("Busy lock/try/finally loop", times, turn -> {
            String method = turn % 2 == 0 ? "spin" : "callSpin";
            return new Unsticking(method, StuckWorker.class.getName() + "." + method, turn + 1);
        });
    }

    private static void repeat(String label, int times, IntFunction<Unsticking> turns)
            throws IOException, InterruptedException {
        Samples millis = new Samples();
        try (LiveJvm jvm = new LiveJvm(StuckWorker.class, Engine.AUTO.agentFlag("unstick"))) {
            for (int turn = 0; turn < times; turn++) {
                millis.add(turns.apply(turn).free(jvm));
            }
            jvm.finish();
        }
        Table.row(label, Table.count(times), Table.number(millis.median()), Table.number(millis.max()));
    }

    /** Milliseconds from starting the command until the worker has its value. */
    private double free(LiveJvm jvm) throws IOException, InterruptedException {
        jvm.program.ask(job, "stuck");
        long start = System.nanoTime();
        jvm.control("unstick", "--thread", "worker", target + " = " + value);
        jvm.program.ask("outcome", value + ", locked false, interrupted false");
        return (System.nanoTime() - start) / 1e6;
    }
}
