package programs.api;

/** A final class with the kinds of method that ordinary mocks cannot reach. */
public final class Account {
    public static boolean enabled() {
        return true;
    }

    public static int limit(int tier) {
        return tier;
    }

    public long balance() {
        return secret();
    }

    public CharSequence owner(long id) {
        return "real";
    }

    public static void audit() {}

    private long secret() {
        return 1;
    }
}
