package programs.harm.far;

/** What Java would not let a class of another package use. */
public final class Vault {
    private static final String NAME = new String("vault".toCharArray());
    private static volatile long total = 5_000_000_000L;
    private static Inner shared = new Inner(3);

    private final Inner inner;

    private Vault(int size) {
        inner = new Inner(size);
    }

    public static Vault of(int size) {
        return new Vault(size);
    }

    private static double mix(byte small, long large, double fraction) { return small + large + fraction; }
    private static String join(String... parts) { return String.join("+", parts); }
    private static Inner inner(int size) { return new Inner(size); }
    private static int sizeOf(Inner inner) { return inner.size; }
    private static int sizes(Inner... all) { return all.length; }
    private static String fail() { throw new IllegalStateException("locked"); }

    @Override
    public String toString() {
        return "vault of " + inner;
    }

    enum Grade { LOW, HIGH }

    static final class Inner {
        private final int size;
        private final Grade grade = Grade.HIGH;

        Inner(int size) {
            this.size = size;
        }

        @Override
        public String toString() {
            return "inner " + size;
        }
    }

    private static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
