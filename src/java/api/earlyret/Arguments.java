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

    /** Java passes a lone null, or a lone String[] or its like, in place of the array that would hold it. */
    static Object[] listed(Object[] varargs) {
        return varargs == null || varargs.getClass() != Object[].class ? new Object[] {varargs} : varargs;
    }
}
