package programs;

/** The methods that the contenders stub, one for each kind of rule. None of them returns 7 by itself. */
public final class Subject {
    private Subject() {}

    public static int constant(int id) {
        return id + 100;
    }

    public static int onInt(int id) {
        return id + 100;
    }

    public static int onString(String user) {
        return user.length();
    }

    public static Price object(int id) {
        return new Price(id + 100);
    }

    public static int once(int id) {
        return id + 100;
    }
}
