package programs.stubs;

import programs.Commands;
import programs.Expect;
import programs.Memory;

/**
 * Opens a stub, and answers {@code calls TIMES} with their nanoseconds. {@code stubs TIMES} closes it, opens another
 * and calls that, so many times. {@code malloc} and {@code heap} give the bytes in use.
 */
public final class StubbedCalls {
    /** Short, so that the loop's method is called often enough to be compiled whole. */
    private static final int CALLS_PER_CHUNK = 1000;

    private final Stubber stubber;
    private final Way way;
    private Shop shop;
    private long calls;
    /** Volatile, so that the JIT can neither hoist a call out of the loop nor merge several. No box of it is cached. */
    private volatile int id = 1000;

    private StubbedCalls(Stubber stubber, Way way) {
        this.stubber = stubber;
        this.way = way;
        shop = stubber.open(way, new ShopTemplate());
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Commands.serve(new StubbedCalls(Stubber.chosen(), Way.chosen())::answer);
    }

    private long answer(String command) {
        String[] words = command.split(" ");
        switch (words[0]) {
            case "malloc":
                return Memory.mallocInUse();
            case "heap":
                return Memory.liveHeap();
            case "stubs":
                return reopen(Integer.parseInt(words[1]));
            default:
                return nanosOf(Integer.parseInt(words[1]));
        }
    }

    private int reopen(int times) {
        for (int turn = 0; turn < times; turn++) {
            stubber.close();
            shop = stubber.open(way, new ShopTemplate());
            calls = 0;
            nanosOf(1);
        }
        return times;
    }

    private long nanosOf(int batch) {
        long start = System.nanoTime();
        long sum = 0;
        for (int left = batch; left > 0; left -= CALLS_PER_CHUNK) {
            sum += sumOf(Math.min(left, CALLS_PER_CHUNK));
        }
        long nanos = System.nanoTime() - start;
        calls += batch;
        Expect.equal("the sum of the results", sum, (long) batch * way.expected(id));
        if (way == Way.WATCHES) {
            Expect.equal("calls watched", stubber.watched(), calls);
        }
        return nanos;
    }

    private long sumOf(int chunk) {
        long sum = 0;
        for (int i = 0; i < chunk; i++) {
            sum += way.call(shop, id);
        }
        return sum;
    }
}
