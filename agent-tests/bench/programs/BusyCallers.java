package programs;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Threads that call {@link Lookup} and die on a wrong value. {@code resume} and {@code pause} start and stop them, the
 * latter answering with the rounds made so far. {@code expect VALUE} holds them to that value for a few rounds, and
 * {@code malloc} and {@code heap} answer with the bytes in use.
 */
public final class BusyCallers {
    public static final int THREADS = 8;
    public static final int STANDING_KEY = 0;
    public static final int CHURNED_KEY = 1;
    public static final int GUARDED_CALLS_PER_ROUND = 3;
    public static final String STANDING = "standing";
    public static final String CHURNED_PREFIX = "cycle ";
    private static final int UNMATCHED_KEY = 2;
    private static final int ROUNDS_PER_TURN = 16;

    private final Semaphore running = new Semaphore(0, true);
    private final AtomicLong rounds = new AtomicLong();
    private final byte[][] garbage = new byte[1024][];
    /** What the churned key must give; null while a rule is being added or removed. Compared by identity. */
    private volatile String settled;

    private BusyCallers() {}

    public static void main(String[] args) {
        BusyCallers callers = new BusyCallers();
        for (int i = 0; i < THREADS; i++) {
            Commands.start("caller-" + i, callers::callForever);
        }
        Commands.serve(callers::answer);
    }

    private Object answer(String command) throws InterruptedException {
        switch (command) {
            case "resume":
                running.release(THREADS);
                return "ok";
            case "pause":
                running.acquire(THREADS);
                return rounds;
            case "malloc":
                return Memory.mallocInUse();
            case "heap":
                return Memory.liveHeap();
            default:
                expect(command.substring("expect ".length()));
                return "ok";
        }
    }

    private void expect(String value) {
        settled = value;
        long enough = rounds.get() + 2 * ROUNDS_PER_TURN;
        while (rounds.get() < enough) {
            Thread.yield();
        }
        settled = null;
    }

    private void callForever() {
        while (true) {
            running.acquireUninterruptibly();
            for (int i = 0; i < ROUNDS_PER_TURN; i++) {
                callRound();
                garbage[(int) (rounds.incrementAndGet() % garbage.length)] = new byte[1024];
            }
            running.release();
            // With fewer cores than callers, each safepoint and command would wait out whole time slices.
            Thread.yield();
        }
    }

    private void callRound() {
        require(STANDING, Lookup.guarded(STANDING_KEY));
        require(Lookup.REAL, Lookup.guarded(UNMATCHED_KEY));
        String expected = settled;
        checkChurned(expected, Lookup.guarded(CHURNED_KEY));
        checkChurned(expected, Lookup.open(CHURNED_KEY));
    }

    private void checkChurned(String settledBeforeCall, String value) {
        if (settledBeforeCall != null && settledBeforeCall == settled) {
            require(settledBeforeCall, value);
        } else if (!value.startsWith(CHURNED_PREFIX)) {
            require(Lookup.REAL, value);
        }
    }

    private static void require(String expected, String value) {
        if (!expected.equals(value)) {
            throw new AssertionError("a call returned \"" + value + "\" instead of \"" + expected + "\"");
        }
    }
}
