package programs;

/** The check of the programs that judge their own results. */
public final class Expect {
    private Expect() {}

    public static void equal(String what, long found, long expected) {
        if (found != expected) {
            throw new AssertionError(what + ": " + found + " instead of " + expected);
        }
    }
}
