package programs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Calls under a {@code timeout}: what one costs that ends in time, and how late the others are ended. */
public final class TimedCalls {
    public static final int TIMEOUT_MILLIS = 1000;
    public static final int IN_FLIGHT = 200;

    private static final long BATCH_NANOS = 10_000_000;
    private static final int BATCHES = 50;
    private static final Pattern BACKTRACKS = Pattern.compile("(a|aa)+\\1b");
    private static final String INPUT = String.join("", Collections.nCopies(190, "a"));
    private static final ExecutorService POOL = Executors.newCachedThreadPool();
    private static volatile int one = 1;
    private static volatile long turns;

    private interface Batch {
        long sumOf(int calls) throws Exception;
    }

    private TimedCalls() {}

    public static void main(String[] args) {
        Commands.serve(command -> {
            switch (command) {
                case "plain":
                    return nanosPerCall(TimedCalls::callPlain);
                case "timed":
                    return nanosPerCall(TimedCalls::callTimed);
                case "executor":
                    return nanosPerCall(TimedCalls::callByExecutor);
                case "wake-ups":
                    return wakeUps();
                default:
                    return lateness(command);
            }
        });
    }

    static int plain(int value) {
        return value;
    }

    static int timed(int value) {
        return value;
    }

    private static long callPlain(int calls) {
        long sum = 0;
        for (int call = 0; call < calls; call++) {
            sum += plain(one);
        }
        return sum;
    }

    private static long callTimed(int calls) {
        long sum = 0;
        for (int call = 0; call < calls; call++) {
            sum += timed(one);
        }
        return sum;
    }

    private static long callByExecutor(int calls) throws Exception {
        long sum = 0;
        for (int call = 0; call < calls; call++) {
            sum += POOL.submit(() -> plain(one)).get(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
        }
        return sum;
    }

    /** The median of the batches, after as many to warm up. */
    private static double nanosPerCall(Batch batch) throws Exception {
        double[] nanos = new double[2 * BATCHES];
        int calls = 100;
        for (int turn = 0; turn < nanos.length; turn++) {
            long start = System.nanoTime();
            if (batch.sumOf(calls) != calls) {
                throw new AssertionError("a call gave the wrong value");
            }
            nanos[turn] = (double) (System.nanoTime() - start) / calls;
            calls = (int) Math.max(1, BATCH_NANOS / nanos[turn]);
        }
        Arrays.sort(nanos, BATCHES, nanos.length);
        return nanos[BATCHES + BATCHES / 2];
    }

    static boolean late(String kind) throws InterruptedException {
        // Threads that took the cores at once would keep the others from beginning their calls.
        Thread.sleep(TIMEOUT_MILLIS / 4);
        switch (kind) {
            case "wait":
                return new LinkedBlockingQueue<Boolean>().take();
            case "regex":
                return BACKTRACKS.matcher(INPUT).matches();
            default:
                while (turns >= 0) {
                    turns++;
                }
                return false;
        }
    }

    /** Begins all the calls at once. Gives the median and the most milliseconds by which they outlast their timeout. */
    private static String lateness(String kind) throws Exception {
        CyclicBarrier together = new CyclicBarrier(IN_FLIGHT);
        Callable<Double> call = () -> {
            int place = together.await();
            String own = !kind.equals("mixed") ? kind : place == 0 ? "regex" : place == 1 ? "spin" : "wait";
            long start = System.nanoTime();
            boolean wasEnded = late(own);
            double millis = (System.nanoTime() - start) / 1e6 - TIMEOUT_MILLIS;
            if (!wasEnded || millis < 0) {
                throw new AssertionError("a call gave " + wasEnded + ", " + millis + " ms after its timeout");
            }
            return millis;
        };
        List<Double> all = new ArrayList<>();
        for (Future<Double> each : POOL.invokeAll(Collections.nCopies(IN_FLIGHT, call))) {
            all.add(each.get());
        }
        Collections.sort(all);
        return all.get(IN_FLIGHT / 2) + " " + all.get(IN_FLIGHT - 1);
    }

    /** How often the agent's threads have gone to sleep so far. */
    private static long wakeUps() throws IOException {
        long count = 0;
        for (File task : new File("/proc/self/task").listFiles()) {
            List<String> status = Files.readAllLines(task.toPath().resolve("status"));
            for (String line : status.get(0).contains("earlyret") ? status : Collections.<String>emptyList()) {
                count += line.startsWith("voluntary_ctxt") ? Long.parseLong(line.split("\\s+")[1]) : 0;
            }
        }
        return count;
    }
}
