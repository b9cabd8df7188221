package hook;

import java.util.Arrays;

/** A hook that keeps what the last prologue passed, and gives a set answer. */
public final class Recording {
    public static Object answer;
    public static String arguments;
    public static int callerLine;

    private Recording() {}

    public static Recording site(long number) {
        return new Recording();
    }

    public Object call(long p0, long p1, long p2, long p3, Object r0, Object r1, Object r2, Object r3) {
        return r0 instanceof long[]
                ? note("wide", (long[]) r0, (Object[]) r1)
                : note("direct", new long[] {p0, p1, p2, p3}, new Object[] {r0, r1, r2, r3});
    }

    private static Object note(String form, long[] primitives, Object[] references) {
        arguments = form + " " + Arrays.toString(primitives) + " " + Arrays.toString(references);
        callerLine = new Throwable().getStackTrace()[2].getLineNumber();
        if (answer instanceof RuntimeException) {
            throw (RuntimeException) answer;
        }
        return answer;
    }

    // Not the real bits: these are easier to read, and tell the two overloads apart.
    public static long bits(float value) {
        return (long) (value * 10);
    }

    public static long bits(double value) {
        return (long) (value * 100);
    }

    public static int asInt(Object value) {
        return (Integer) value;
    }

    public static long asLong(Object value) {
        return (Long) value;
    }

    public static float asFloat(Object value) {
        return (Float) value;
    }

    public static double asDouble(Object value) {
        return (Double) value;
    }

    public static Object asObject(Object value) {
        return value;
    }
}
