package programs;

/** {@code Subject} with each rule written into its source: the fastest that any stub can be. */
public final class Subject {
    private static boolean spent;

    private Subject() {}

    public static int constant(int id) {
        return 7;
    }

    public static int onInt(int id) {
        return id == 42 ? 7 : id + 100;
    }

    public static int onString(String user) {
        return "admin".equals(user) ? 7 : user.length();
    }

    public static Price object(int id) {
        return new Price(7);
    }

    public static int once(int id) {
        if (spent) {
            return id + 100;
        }
        spent = true;
        return 7;
    }
}
