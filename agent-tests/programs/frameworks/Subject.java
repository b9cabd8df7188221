package programs.frameworks;

import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import programs.support.Threads;

/** What the tests of every framework stub, and the checks that they share. */
public final class Subject {
    public static final String LIMIT = "programs.frameworks.Subject.limit = ";
    public static final String DISABLED = "programs.frameworks.Subject.enabled = false";
    /** Gives 7 for the argument 1, and throws for any other. */
    public static final String FAILS_UNLESS_1 = LIMIT + "Subject.seven(arg0)";
    public static final String REJECTED = LIMIT + "\"seven\"";
    public static final String YEAR_2131 = "2131-01-01T00:00:00Z";
    public static final String YEAR_2132 = "2132-01-01T00:00:00Z";

    private Subject() {}

    public static boolean enabled() {
        return true;
    }

    public static int limit(int tier) {
        return tier;
    }

    public static int seven(int tier) throws IOException {
        if (tier != 1) {
            throw new IOException("no seven");
        }
        return 7;
    }

    public static void expect(Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new AssertionError("expected " + expected + ", got " + actual);
        }
    }

    public static void expectOnAnotherThread(Object expected, Callable<?> call) throws Exception {
        expect(expected, Threads.callOn("another", call));
    }

    /** Both tests' rules are armed during the call. */
    public static void expectLimitBeside(CyclicBarrier twoTests, int expected) throws Exception {
        twoTests.await();
        int limit = limit(1);
        twoTests.await();
        expect(expected, limit);
    }

    /** Also after a pause, in which a parallel test could move the clock. */
    public static void expectFrozenAt(String time) {
        expect(Instant.parse(time), Instant.now());
        Threads.sleep(30);
        expect(Instant.parse(time).toEpochMilli(), System.currentTimeMillis());
    }

    public static void expectRunningFrom(String time) {
        Threads.sleep(5);
        long elapsed = System.currentTimeMillis() - Instant.parse(time).toEpochMilli();
        expect(true, elapsed > 0 && elapsed < 3_600_000);
    }

    public static void expectRealClock() {
        for (int i = 0; i < 10; i++) {
            expect(true, Instant.now().isBefore(Instant.parse("2120-01-01T00:00:00Z")));
            Threads.sleep(3);
        }
    }

    public static void expectNothingArmed() {
        expect("1 true", limit(1) + " " + enabled());
        expectRealClock();
    }
}
