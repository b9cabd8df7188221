package java.lang;

/**
 * What a patched method calls first. It is in {@code java.lang} because every class loader and module can see that
 * package. The agent defines it at run time, under the next digit if another copy of the agent has taken this one.
 *
 * <p>An answer is null to run the real method, {@link #NOTHING} for null or void, a {@code long[]} that holds the
 * bits of a primitive, or else the object to return.
 */
public final class EarlyretHook0 {
    private static final int SHORTCUT_BITS = 10;
    static final EarlyretHook0Shortcut[] SHORTCUTS = new EarlyretHook0Shortcut[1 << SHORTCUT_BITS];

    private static final Object NOTHING = new Object();
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long SLICE_NANOS = 1000 * NANOS_PER_MILLI;

    private final long nanos;
    private final long ticket;

    /** An instance is the answer "wait this long, then ask again". Waiting in Java frees a virtual thread's carrier. */
    private EarlyretHook0(long nanos, long ticket) {
        this.nanos = nanos;
        this.ticket = ticket;
    }

    public static Object enter(long site, long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        EarlyretHook0Shortcut shortcut = SHORTCUTS[shortcutIndex(site)];
        if (shortcut != null) {
            Object answer = shortcut.take(site, a, b, c, d, p, q, r, s);
            if (answer != shortcut) {
                return answer;
            }
        }
        return ask(site, a, b, c, d, p, q, r, s);
    }

    /** Fibonacci hashing. The site is a constant, so compiled code computes none of it. */
    static int shortcutIndex(long site) {
        return (int) (site * 0x9E3779B97F4A7C15L >>> Long.SIZE - SHORTCUT_BITS);
    }

    private static Object ask(long site, long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        Object answer = decide(site, a, b, c, d, p, q, r, s);
        if (!(answer instanceof EarlyretHook0)) {
            return answer;
        }
        try {
            return ((EarlyretHook0) answer).pause(new long[] {a, b, c, d}, new Object[] {p, q, r, s});
        } finally {
            discard(((EarlyretHook0) answer).ticket);
        }
    }

    public static Object enterWide(long site, long[] primitives, Object[] references) {
        Object answer = decideWide(site, primitives, references);
        if (!(answer instanceof EarlyretHook0)) {
            return answer;
        }
        try {
            return ((EarlyretHook0) answer).pause(primitives, references);
        } finally {
            discard(((EarlyretHook0) answer).ticket);
        }
    }

    public static long bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    public static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    public static int asInt(Object answer) {
        return (int) ((long[]) answer)[0];
    }

    public static long asLong(Object answer) {
        return ((long[]) answer)[0];
    }

    public static float asFloat(Object answer) {
        return Float.intBitsToFloat(asInt(answer));
    }

    public static double asDouble(Object answer) {
        return Double.longBitsToDouble(asLong(answer));
    }

    public static Object asObject(Object answer) {
        return answer == NOTHING ? null : answer;
    }

    private Object pause(long[] primitives, Object[] references) {
        try {
            for (long left = nanos; left > 0 && !isRemoved(ticket); left -= SLICE_NANOS) {
                long slice = left < SLICE_NANOS ? left : SLICE_NANOS;
                Thread.sleep(slice / NANOS_PER_MILLI, (int) (slice % NANOS_PER_MILLI));
            }
        } catch (InterruptedException cutShort) {
            Thread.currentThread().interrupt();
        }
        return resume(ticket, primitives, references);
    }

    /** Makes an exception that was built in the hook look as if the patched method had built it. */
    private static void hideFrames(Throwable thrown) {
        StackTraceElement[] trace = thrown.getStackTrace();
        for (int last = trace.length - 1; last >= 0; last--) {
            if (trace[last].getClassName().equals(EarlyretHook0.class.getName())) {
                thrown.setStackTrace(java.util.Arrays.copyOfRange(trace, last + 1, trace.length));
                return;
            }
        }
    }

    private static native Object decide(
            long site, long a, long b, long c, long d, Object p, Object q, Object r, Object s);

    private static native Object decideWide(long site, long[] primitives, Object[] references);

    private static native Object resume(long ticket, long[] primitives, Object[] references);

    private static native boolean isRemoved(long ticket);

    private static native void discard(long ticket);
}
