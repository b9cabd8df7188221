package programs.stubs;

import earlyret.Stub;
import java.util.concurrent.Callable;
import programs.support.Show;

/** Prints one labelled line for each step of a program. */
final class Steps {
    private Steps() {}

    static void show(String label, Object... values) {
        StringBuilder line = new StringBuilder(label).append(':');
        for (Object value : values) {
            line.append(' ').append(Show.value(value));
        }
        System.out.println(line.toString().replace("<a>", " "));
    }

    /** The result, or the exception. */
    static Object attempt(Callable<?> action) {
        try {
            return action.call();
        } catch (Exception | AssertionError thrown) {
            return thrown;
        }
    }

    /** Shows the outcome of each call while the stub is open. */
    static void under(String label, Stub stub, Callable<?>... calls) {
        Object[] outcomes = new Object[calls.length];
        for (int index = 0; index < calls.length; index++) {
            outcomes[index] = attempt(calls[index]);
        }
        stub.close();
        show(label, outcomes);
    }
}
