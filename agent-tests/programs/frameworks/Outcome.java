package programs.frameworks;

/** Prints one line for each outcome, in the same form for every framework. */
public final class Outcome {
    private Outcome() {}

    /** {@code thrown} may be null. */
    public static void print(String test, String outcome, Throwable thrown) {
        String name = test.replaceAll("programs\\.[a-z0-9.]+(\\w+\\$)?", "");
        System.out.println(name + " " + outcome + (thrown == null ? "" : " " + describe(thrown).replace('\n', ' ')));
    }

    private static String describe(Throwable thrown) {
        StringBuilder text = new StringBuilder(thrown.getClass().getSimpleName() + ": " + thrown.getMessage());
        if (thrown.getCause() != null) {
            text.append(" CAUSE ").append(describe(thrown.getCause()));
        }
        for (Throwable suppressed : thrown.getSuppressed()) {
            text.append(" ATTACHED ").append(describe(suppressed));
        }
        return text.toString();
    }
}
