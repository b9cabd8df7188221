package programs;

/** The check of the programs that judge their own results. */
final class Expect {
    private Expect() {}

    static void equal(String what, long found, long expected) {
        if (found != expected) {
            throw new AssertionError(what + ": " + found + " instead of " + expected);
        }
    }
}
