package programs.engines;

import programs.support.Probes;

/** Callers that get hot enough to be compiled, with callees small enough to be inlined. */
public final class Hot {
    private static final int CALLS = 16_000;

    private static int bodyRuns;

    private Hot() {}

    public static void main(String[] probes) {
        Probes.run(Hot.class, probes);
    }

    static boolean aBoolean() { return false; }
    static byte aByte() { return 0; }
    static char aChar() { return 0; }
    static short aShort() { return 0; }
    static int anInt() { return 0; }
    static long aLong() { return 0; }
    static float aFloat() { return 0; }
    static double aDouble() { return 0; }
    static String aString() { return ""; }
    static void nothing() { bodyRuns++; }
    static int flips() { return 0; }

    private static boolean allForced() {
        nothing();
        return aBoolean() && aByte() == -2 && aChar() == 65535 && aShort() == -4 && anInt() == 5
                && aLong() == 6_000_000_000L && aFloat() == 7.5f && aDouble() == 8.5 && aString().equals("nine")
                && bodyRuns == 0;
    }

    static Object missedCalls() {
        int missed = 0;
        for (int i = 0; i < CALLS; i++) {
            missed += allForced() ? 0 : 1;
        }
        return missed;
    }

    static Object forcedOnceHot() {
        int forced = 0;
        for (int i = 0; i < 2 * CALLS; i++) {
            forced += flips();
        }
        return forced;
    }

    static class Shape {
        int sides() { return 0; }
    }

    /** Only ever named in a string, so that it loads after the caller was compiled for {@link Shape} alone. */
    static final class Square extends Shape {}

    static Object armedOnceHot() throws ReflectiveOperationException {
        int before = sumOfSides(new Shape());
        Class<?> square = Class.forName(Hot.class.getName() + "$Square");
        return before + " then " + sumOfSides((Shape) square.getDeclaredConstructor().newInstance());
    }

    private static int sumOfSides(Shape shape) {
        int sum = 0;
        for (int i = 0; i < CALLS; i++) {
            sum += sidesOf(shape);
        }
        return sum;
    }

    private static int sidesOf(Shape shape) {
        return shape.sides();
    }
}
