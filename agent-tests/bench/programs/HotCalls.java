package programs;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/**
 * {@code HotCalls METHOD THREADS}. Answers {@code probe} with the result of one matching call, and a number of chunks
 * with the sum of all results and the nanoseconds that all threads took together.
 */
public final class HotCalls {
    /** Short, so that the loop's method is called often enough to be compiled whole. */
    public static final int CALLS_PER_CHUNK = 1000;

    private final Caller caller;
    private final int threads;
    private final ExecutorService pool;

    private HotCalls(String method, int threads) {
        this.caller = new Caller(method, false);
        this.threads = threads;
        this.pool = Executors.newFixedThreadPool(threads);
    }

    public static void main(String[] args) {
        HotCalls calls = new HotCalls(args[0], Integer.parseInt(args[1]));
        Commands.serve(command ->
                command.equals("probe") ? new Caller(args[0], true).sum(1) : calls.batch(Integer.parseInt(command)));
    }

    private String batch(int chunks) throws InterruptedException, ExecutionException {
        AtomicInteger absent = new AtomicInteger(threads);
        LongAdder nanos = new LongAdder();
        Callable<Long> share = () -> {
            // Spinning starts the threads together; waking one from a barrier takes much of a batch.
            absent.decrementAndGet();
            while (absent.get() > 0) {
                Thread.yield();
            }
            long start = System.nanoTime();
            long sum = sumOf(chunks);
            nanos.add(System.nanoTime() - start);
            return sum;
        };
        long total = 0;
        for (Future<Long> sum : pool.invokeAll(Collections.nCopies(threads, share))) {
            total += sum.get();
        }
        return total + " " + nanos;
    }

    private long sumOf(int chunks) {
        long sum = 0;
        for (int i = 0; i < chunks; i++) {
            sum += caller.sum(CALLS_PER_CHUNK);
        }
        return sum;
    }
}
