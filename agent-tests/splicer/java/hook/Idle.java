package hook;

/** A hook that lets every method proceed. It calls nothing, because all that it could call is patched. */
public final class Idle {
    private Idle() {}

    public static Idle site(long number) {
        return new Idle();
    }

    public Object call(long p0, long p1, long p2, long p3, Object r0, Object r1, Object r2, Object r3) {
        return null;
    }

    public static long bits(float value) {
        return 0;
    }

    public static long bits(double value) {
        return 0;
    }
}
