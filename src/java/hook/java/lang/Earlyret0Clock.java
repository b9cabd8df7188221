package java.lang;

import java.time.Instant;
import java.util.Date;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.misc.Unsafe;
import jdk.internal.misc.VM;

/**
 * The moved wall clock. Other classes are rewritten to call its public methods in place of the JDK's.
 *
 * <p>The JDK's timed waits keep the real clock, so a deadline is converted as it passes between them and the program.
 */
public final class Earlyret0Clock {
    /** What {@code getNanoTimeAdjustment} gives if the time is this many seconds or more from its argument. */
    private static final long OUT_OF_RANGE = -1;
    private static final long RANGE_SECONDS = 1L << 32;

    private static final Earlyret0Clock REAL = new Earlyret0Clock(false, 0, 0);

    private static volatile Earlyret0Clock current = REAL;
    private static volatile long executionTimeOffset;

    private final boolean isFrozen;
    /** Since 1970 if it is frozen, and otherwise ahead of the real clock. */
    private final long millis;
    private final int nanos;

    private Earlyret0Clock(boolean isFrozen, long millis, int nanos) {
        this.isFrozen = isFrozen;
        this.millis = millis;
        this.nanos = nanos;
    }

    private static Object set(boolean isFrozen, long millis, int nanos) {
        return current = new Earlyret0Clock(isFrozen, millis, nanos);
    }

    /** Takes what {@link #set} gave, or null for the real clock. It allocates nothing, so it works on a full heap. */
    private static void restore(Object earlier) {
        current = earlier == null ? REAL : (Earlyret0Clock) earlier;
    }

    public static long currentTimeMillis() {
        Earlyret0Clock clock = current;
        return clock.isFrozen ? clock.millis : System.currentTimeMillis() + clock.millis;
    }

    /** The nanoseconds since a given second. */
    public static long getNanoTimeAdjustment(long second) {
        Earlyret0Clock clock = current;
        long seconds = clock.millis / 1000 - second;
        long rest = clock.millis % 1000 * 1_000_000 + clock.nanos;
        if (clock.isFrozen) {
            return -RANGE_SECONDS < seconds && seconds < RANGE_SECONDS ? seconds * 1_000_000_000 + rest : OUT_OF_RANGE;
        }
        long real = VM.getNanoTimeAdjustment(-seconds);
        return real == OUT_OF_RANGE ? OUT_OF_RANGE : real + rest;
    }

    public static void parkUntil(long deadline) {
        LockSupport.parkUntil(toReal(deadline));
    }

    public static void parkUntil(Object blocker, long deadline) {
        LockSupport.parkUntil(blocker, toReal(deadline));
    }

    public static Instant realInstant() {
        return Instant.ofEpochMilli(System.currentTimeMillis());
    }

    public static void scheduleAtRealTime(Timer timer, TimerTask task, Date time) {
        timer.schedule(task, Math.max(time.getTime() - System.currentTimeMillis(), 0));
    }

    public static long realTime(Date deadline) {
        return toReal(deadline.getTime());
    }

    /** For {@link TimerTask#scheduledExecutionTime}, which a task compares with the clock. */
    public static long nextExecutionTime(TimerTask task) throws NoSuchFieldException {
        Unsafe unsafe = Unsafe.getUnsafe();
        if (executionTimeOffset == 0) {
            executionTimeOffset = unsafe.objectFieldOffset(TimerTask.class.getDeclaredField("nextExecutionTime"));
        }
        return sum(unsafe.getLong(task, executionTimeOffset), lead());
    }

    /** The real time that is as far off as this one is by the moved clock. */
    private static long toReal(long time) {
        // A timer refuses a time before 1970, and must do so just when the real clock would have led to that.
        return time < 0 && currentTimeMillis() >= 0 ? time : Math.max(sum(time, -lead()), 0);
    }

    private static long lead() {
        Earlyret0Clock clock = current;
        return clock.isFrozen ? clock.millis - System.currentTimeMillis() : clock.millis;
    }

    /** A time that stands for "never" must not wrap round. */
    private static long sum(long time, long shift) {
        return shift > 0 && time > Long.MAX_VALUE - shift ? Long.MAX_VALUE
                : shift < 0 && time < Long.MIN_VALUE - shift ? Long.MIN_VALUE : time + shift;
    }
}
