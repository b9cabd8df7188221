package programs.api;

import java.util.concurrent.Callable;

/** Prints one labelled line for each step of a program. */
final class Shown {
    private Shown() {}

    static void show(String label, Object... values) {
        StringBuilder line = new StringBuilder(label).append(':');
        for (Object value : values) {
            line.append(' ').append(value);
        }
        System.out.println(line.toString().replace('\n', ' '));
    }

    /** The result, or the exception. */
    static Object attempt(Callable<?> action) {
        try {
            return action.call();
        } catch (Exception thrown) {
            return thrown;
        }
    }
}
