package programs.values;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Members of every kind of access, and classes for braces to make. */
public class Account {
    private static int opened;

    private final String name;
    private final List<Account> friends = new ArrayList<>();
    private final Holder<Account> boss = new Holder<>();
    private final int[][] grid = {{1, 2}, {3}};

    public Account(String name, Account... friends) {
        this.name = name;
        this.friends.addAll(Arrays.asList(friends));
        boss.held = friends.length == 0 ? null : friends[0];
    }

    public static Account ann() {
        return new Account("ann", new Account("bob"));
    }

    public static int opened() {
        return opened;
    }

    private static void open() {
        opened++;
    }

    public String getTitle() {
        return "Dr " + name;
    }

    public boolean isActive() {
        return true;
    }

    public long age() {
        return 40;
    }

    public int fail() {
        throw new IllegalStateException("broken account");
    }

    private String secret(byte b, double d, String text) {
        return name + b + d + text;
    }

    protected float guarded() {
        return 1.5f;
    }

    char neighbourly() {
        return name.charAt(0);
    }

    @Override
    public String toString() {
        return name;
    }

    public static class Holder<T> {
        private T held;
        @SuppressWarnings("unchecked")
        private final T[] all = (T[]) new Object[2];

        public T get() {
            return held;
        }

        public List<T> list() {
            return null;
        }

        public String put(T value) {
            return "real";
        }

        @Override
        public String toString() {
            return "holds " + programs.support.Show.value(held);
        }
    }

    public static class Middle<U> extends Holder<U> {}

    public static final class Names extends Middle<String> {}

    public static final class Counts extends Holder<Long> {}

    public static final class Point {
        private final int x;
        private final long y;

        private Point(int x, long y) {
            this.x = x;
            this.y = y;
        }

        @Override
        public String toString() {
            return x + "/" + y;
        }
    }

    public static class Base {
        private final long id = Long.parseLong("-1");

        @Override
        public String toString() {
            return "#" + id;
        }
    }

    public static final class Bean extends Base {
        public String text = "unset";
        private boolean flag;
        private byte tiny;
        private char letter;
        private float ratio;
        private double weight;
        private Color color;
        private BigDecimal price;
        private LocalDate day;
        private Optional<Long> limit;
        private Map<Integer, List<Point>> paths;

        @Override
        public String toString() {
            return super.toString() + Arrays.asList(text, flag, tiny, (int) letter, ratio, weight, color, price, day,
                    limit, paths);
        }
    }
}
