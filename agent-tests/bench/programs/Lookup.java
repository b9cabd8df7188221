package programs;

/** The methods whose rules come and go. Only {@code guarded} keeps a rule, so {@code open} is armed and disarmed. */
public final class Lookup {
    public static final String REAL = "real";

    private Lookup() {}

    static String guarded(int key) {
        return REAL;
    }

    static String open(int key) {
        return REAL;
    }
}
