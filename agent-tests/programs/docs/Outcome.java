package programs.docs;

import java.util.concurrent.Callable;
import programs.support.Show;

/** What a call did, as the manual's tables write it. */
public final class Outcome {
    /** A call of a void method. */
    public interface Action {
        void run() throws Exception;
    }

    private Outcome() {}

    public static String of(Callable<?> call) {
        try {
            return Show.value(call.call());
        } catch (Exception thrown) {
            return Show.value(thrown);
        }
    }

    public static String of(Action action) {
        return of(() -> {
            action.run();
            return "returned";
        });
    }
}
