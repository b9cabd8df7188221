package earlyret;

/** Checks what a test passes to the API. */
final class Arguments {
    private Arguments() {}

    /** Not {@code Objects.requireNonNull}, which an open stub may cover and count. */
    static void require(Object argument, String name) {
        if (argument == null) {
            throw new NullPointerException(name);
        }
    }
}
