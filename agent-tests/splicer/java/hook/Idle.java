package hook;

/** A hook that lets all code go on. It calls nothing, because all that it could call is patched. */
public final class Idle {
    private static Idle only;

    private Idle() {}

    public static Idle site(long number) {
        // No initialiser does this, since the first hooks run before the JVM is ready for one.
        if (only == null) {
            only = new Idle();
        }
        return only;
    }

    public Object call(long p0, long p1, long p2, long p3, Object r0, Object r1, Object r2, Object r3) {
        return null;
    }

    public Object callAssigning(long p0, long p1, long p2, long p3, Object r0, Object r1, Object r2, Object r3) {
        return null;
    }

    public static void returned(long bits, Object call) {}

    public static void returned(Object result, Object call) {}

    public static void threw(Object thrown, Object call) {}

    public static void leave(Object call) {}

    public static void skipCatch(Object call) {}

    public static void checkpoint(int number) {}

    public static long bits(float value) {
        return 0;
    }

    public static long bits(double value) {
        return 0;
    }
}
