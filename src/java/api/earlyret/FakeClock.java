package earlyret;

import java.time.Duration;
import java.time.Instant;

/**
 * Moves the wall clock of the whole JVM until it is closed: {@code System.currentTimeMillis}, {@code Instant.now},
 * {@code new Date()} and all that builds on them, on every thread. {@code System.nanoTime} and timed waits stay real.
 *
 * <pre>{@code
 * try (FakeClock clock = FakeClock.at(Instant.parse("2031-01-01T00:00:00Z"))) {
 *     Token token = tokens.issue();
 *     clock.advance(Duration.ofDays(1));
 *     assertTrue(token.hasExpired());
 * }
 * }</pre>
 *
 * <p>Clocks nest. The newest that is open is the JVM's, and closing the last brings back the clock from before.
 */
public final class FakeClock implements AutoCloseable {
    private static final Object LOCK = new Object();
    private static final int NANOS_PER_MILLI = 1_000_000;
    /** The start of the year 1, and of the year 10000. */
    private static final long FIRST_SECOND = -62_135_596_800L;
    private static final long END_SECOND = 253_402_300_800L;

    private static FakeClock newest;

    private final boolean isFrozen;
    /** Since 1970 if it is frozen, and otherwise ahead of the real clock. */
    private long millis;
    private int nanos;
    private FakeClock older;
    private boolean closed;

    private FakeClock(boolean isFrozen) {
        this.isFrozen = isFrozen;
    }

    /**
     * Stops the clock at an instant.
     *
     * @param time in the years 1 to 9999
     * @return the clock, to be closed
     * @throws IllegalArgumentException if the time is outside those years
     * @throws RuleException if the agent cannot be loaded
     */
    public static FakeClock at(Instant time) {
        Native.requireForRules();
        FakeClock clock = new FakeClock(true);
        clock.set(time);
        return clock.open();
    }

    /**
     * Moves the clock as the agent's {@code clock} option does.
     *
     * @param spec a shift such as {@code +30d}, a date to run on from, {@code frozen:} and a date, or {@code real}
     * @return the clock, to be closed
     * @throws RuleException if that is none of these, or if the agent cannot be loaded
     */
    public static FakeClock of(String spec) {
        Arguments.require(spec, "spec");
        Native.requireForRules();
        long[] setting = Native.readClock(spec);
        FakeClock clock = new FakeClock(setting[0] != 0);
        clock.millis = setting[1];
        clock.nanos = (int) setting[2];
        return clock.open();
    }

    /**
     * Finds the clock that is in force, such as that of a test's {@code @FakeTime}.
     *
     * @return the newest that is open
     * @throws IllegalStateException if none is
     */
    public static FakeClock current() {
        synchronized (LOCK) {
            if (newest == null) {
                throw new IllegalStateException("no FakeClock is open; use FakeClock.at, or @FakeTime on the test");
            }
            return newest;
        }
    }

    private FakeClock open() {
        synchronized (LOCK) {
            giveToJvm(millis, nanos);
            older = newest;
            newest = this;
            return this;
        }
    }

    /**
     * Reads this clock, which a newer one may be hiding.
     *
     * @return its time
     */
    public Instant now() {
        synchronized (LOCK) {
            return Instant.ofEpochMilli(isFrozen ? millis : Native.realMillis() + millis).plusNanos(nanos);
        }
    }

    /**
     * Moves the clock by so much. It wakes no thread that sleeps or waits.
     *
     * @param amount negative to go back
     * @throws IllegalArgumentException if that leads outside the years 1 to 9999
     * @throws IllegalStateException if the clock is closed
     */
    public void advance(Duration amount) {
        Arguments.require(amount, "amount");
        synchronized (LOCK) {
            long base = isFrozen ? 0 : Native.realMillis();
            move(Instant.ofEpochMilli(base + millis).plusNanos(nanos).plus(amount), base);
        }
    }

    /**
     * Moves the clock to an instant. One that was running runs on from there.
     *
     * @param time in the years 1 to 9999
     * @throws IllegalArgumentException if the time is outside those years
     * @throws IllegalStateException if the clock is closed
     */
    public void set(Instant time) {
        Arguments.require(time, "time");
        synchronized (LOCK) {
            move(time, isFrozen ? 0 : Native.realMillis());
        }
    }

    private void move(Instant time, long base) {
        if (closed) {
            throw new IllegalStateException("this FakeClock is closed, so moving it would change nothing");
        }
        if (time.getEpochSecond() < FIRST_SECOND || time.getEpochSecond() >= END_SECOND) {
            throw new IllegalArgumentException("cannot move the clock to " + time + ": it has the years 1 to 9999");
        }
        long newMillis = time.toEpochMilli() - base;
        int newNanos = time.getNano() % NANOS_PER_MILLI;
        if (this == newest) {
            giveToJvm(newMillis, newNanos);
        }
        millis = newMillis;
        nanos = newNanos;
    }

    /** The agent shifts a running clock only by whole milliseconds. */
    private void giveToJvm(long toMillis, int toNanos) {
        Native.overrideClock(isFrozen, toMillis, isFrozen ? toNanos : 0);
    }

    /** Gives the JVM the clock that it would have without this one. Closing again does nothing. */
    @Override
    public void close() {
        synchronized (LOCK) {
            if (this == newest) {
                if (older == null) {
                    Native.restoreClock();
                } else {
                    older.giveToJvm(older.millis, older.nanos);
                }
                newest = older;
            }
            for (FakeClock newer = newest; newer != null; newer = newer.older) {
                if (newer.older == this) {
                    newer.older = older;
                }
            }
            older = null;
            closed = true;
        }
    }

    /**
     * Shows the clock.
     *
     * @return its time, and whether it runs
     */
    @Override
    public String toString() {
        return "FakeClock " + (isFrozen ? "frozen at " : "running at ") + now();
    }
}
