package programs.harm;

/** Classes that the JVM can verify without asking their loader for another, so that only an agent would. */
public final class Late {
    private Late() {}

    public static final class Looping {
        private Looping() {}

        public static int value(int turns) {
            do {
                turns--;
            } while (turns > 0);
            return turns;
        }
    }

    public static final class Straight {
        private Straight() {}

        public static int value(int number) { return 0; }
    }

    static class Base {
        public int value(int number) { return 0; }
    }

    public static final class Derived extends Base {
        Derived() {}

        @Override public int value(int number) { return 0; }
    }
}
