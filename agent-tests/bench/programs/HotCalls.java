package programs;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.LongSupplier;

/**
 * {@code HotCalls METHOD FRAMES platform|virtual} calls the method at least that many frames deep. It answers
 * a number of calls with the sum of their results and their nanoseconds, {@code probe} with the result of one call that
 * meets every condition, and {@code threads} with the sum from one call on each of many threads that stay alive.
 */
public final class HotCalls {
    public static final int OTHER_THREADS = 200;
    /** Short, so that the loop's method is called often enough to be compiled whole. */
    private static final int CALLS_PER_CHUNK = 1000;
    /** The frames between the last {@code descend} and the stubbed method. */
    private static final int INNER_FRAMES = 4;

    private final String method;
    private final int frames;
    private final ThreadFactory threads;
    private final Caller caller;
    private ExecutorService worker;

    private HotCalls(String method, int frames, ThreadFactory threads) {
        this.method = method;
        this.frames = frames;
        this.threads = threads;
        caller = new Caller(method, false);
        worker = Executors.newFixedThreadPool(1, threads);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        ThreadFactory threads = args[2].equals("virtual") ? virtualThreads() : Executors.defaultThreadFactory();
        Commands.serve(new HotCalls(args[0], Integer.parseInt(args[1]), threads)::answer);
    }

    private static ThreadFactory virtualThreads() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }

    private Object answer(String command) throws InterruptedException, ExecutionException {
        switch (command) {
            case "probe":
                return onNewThread(this::probe);
            case "threads":
                return callOnOtherThreads();
            default:
                return worker.submit(() -> batch(Integer.parseInt(command))).get();
        }
    }

    private long probe() {
        Thread.currentThread().setName("admin-1");
        return descend(missingFrames(), () -> new Caller(method, true).sum(1));
    }

    private long callOnOtherThreads() throws InterruptedException, ExecutionException {
        long sum = 0;
        for (int i = 0; i < OTHER_THREADS; i++) {
            sum += onNewThread(() -> caller.sum(1));
        }
        // The timed thread comes last, in case an agent has room only for the first few.
        worker = Executors.newFixedThreadPool(1, threads);
        return sum;
    }

    /** The pool is never shut down, so its thread stays alive. */
    private long onNewThread(Callable<Long> work) throws InterruptedException, ExecutionException {
        return Executors.newFixedThreadPool(1, threads).submit(work).get();
    }

    private String batch(int calls) {
        int depth = missingFrames();
        long start = System.nanoTime();
        long sum = descend(depth, () -> sumOf(calls));
        long nanos = System.nanoTime() - start;
        return sum + " " + nanos;
    }

    private int missingFrames() {
        return frames - new Throwable().getStackTrace().length - INNER_FRAMES;
    }

    private static long descend(int depth, LongSupplier work) {
        return depth > 0 ? descend(depth - 1, work) : work.getAsLong();
    }

    private long sumOf(int calls) {
        long sum = 0;
        for (int left = calls; left > 0; left -= CALLS_PER_CHUNK) {
            sum += caller.sum(Math.min(left, CALLS_PER_CHUNK));
        }
        return sum;
    }
}
