package programs.targets;

import static java.util.Arrays.asList;

import java.lang.ref.WeakReference;
import programs.support.Probes;

/** Uses methods that cannot be forced. */
public final class Refused {
    private static final Object INITIALISED = new Refused().constructed;

    private final Object constructed = Boolean.TRUE;

    public static void main(String[] probes) {
        Probes.run(Refused.class, probes);
    }

    static native int unlinked();

    static Object initialised() {
        return INITIALISED;
    }

    /** Enough calls for the JIT to swap in the intrinsics. */
    static Object wrongAnswers() {
        WeakReference<Object> reference = new WeakReference<>(INITIALISED);
        int[] wrong = new int[4];
        for (int i = 0; i < 300_000; i++) {
            wrong[0] += Math.sqrt(4) == 2 ? 0 : 1;
            wrong[1] += Long.bitCount(7) == 3 ? 0 : 1;
            wrong[2] += reference.get() == INITIALISED ? 0 : 1;
            wrong[3] += System.currentTimeMillis() > 5 ? 0 : 1;
        }
        return asList(wrong[0], wrong[1], wrong[2], wrong[3]);
    }
}
