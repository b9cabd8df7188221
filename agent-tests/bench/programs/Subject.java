package programs;

import java.util.Optional;

/** The methods that the contenders stub. None of them gives 7 by itself. */
public final class Subject {
    private Subject() {}

    public static int ofInt(int id) {
        return id + 100;
    }

    public static int viaCall(int id) {
        return ofInt(id);
    }

    public static int ofString(String user) {
        return user.length();
    }

    public static int ofPrice(Price price) {
        return price.cents + 100;
    }

    public static Optional<String> find(String user) {
        return Optional.empty();
    }
}
