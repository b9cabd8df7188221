package programs.harm;

import static java.util.Arrays.asList;

import java.util.List;
import programs.support.Probes;

/** Makes the first call of each armed method with no stack or no heap left, and later ones with plenty. */
public final class Exhaustion {
    private static final int METHODS = 4;
    /** A field, so that the collector cannot free it early. */
    private static Object[] ballast;

    private Exhaustion() {}

    public static void main(String[] probes) {
        Probes.run(Exhaustion.class, probes);
    }

    static Object thrower() { return null; }
    static Object constant() { return null; }
    static List<Long> built(long n) { return null; }
    static Object tested(String text) { return null; }

    private static Object call(int method) {
        try {
            return method == 0 ? thrower() : method == 1 ? constant() : method == 2 ? built(1000) : tested("ann");
        } catch (IllegalStateException forced) {
            return "thrown";
        }
    }

    static Object onAFullStack() {
        for (int method = 0; method < METHODS; method++) {
            overflowAndCall(method);
        }
        return "survived";
    }

    /** A call that is not forced is tried again one frame higher, so it meets every amount of room. */
    private static void overflowAndCall(int method) {
        try {
            overflowAndCall(method);
        } catch (StackOverflowError full) {
            if (call(method) == null) {
                throw full;
            }
        }
    }

    static Object onAFullHeap() {
        for (int method = 0; method < METHODS; method++) {
            fillHeap();
            try {
                call(method);
            } catch (OutOfMemoryError full) {
                // This one call may be spoilt.
            } finally {
                ballast = null;
            }
        }
        return "survived";
    }

    private static void fillHeap() {
        for (int size = 1 << 16; size > 0; ) {
            try {
                Object[] more = new Object[size];
                more[0] = ballast;
                ballast = more;
            } catch (OutOfMemoryError full) {
                size /= 16;
            }
        }
    }

    static Object laterCalls() {
        return asList(call(0), call(1), call(2), call(3));
    }

    static Object ownStackTrace() {
        return new Throwable().getStackTrace()[0].getMethodName();
    }
}
