package proof;

/** What {@link Places} and {@link References} call. */
class Callees {
    private final String name;

    Callees(String name) {
        this.name = name.trim();
    }

    static int divide(int a, int b) {
        return a / b;
    }

    static void nothing() {}

    long scale(long value, double factor, float offset) {
        return (long) (value * factor + offset);
    }

    String greet(String other) {
        return name.concat(other);
    }

    @Override
    public String toString() {
        return name;
    }
}
