package programs.clauses;

import programs.values.Color;

/** Fields for conditions to read: private, inherited and nested. */
public class Order {
    private final User user;
    private final int[] items = {1, 2, 3};
    private final Color color = Color.RED;
    private final boolean paid = true;
    private final double total = 9.5;

    public Order(User user) {
        this.user = user;
    }

    public static Order of(long id, String name) {
        return new Order(new User(id, name));
    }

    /** Its fields are all inherited. */
    public static final class Rush extends Order {
        public Rush(long id) {
            super(new User(id, "rush"));
        }
    }

    public static final class User {
        private final long id;
        private final String name;

        User(long id, String name) {
            this.id = id;
            this.name = name;
        }
    }
}
