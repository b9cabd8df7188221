package programs.api;

import static programs.api.Shown.attempt;
import static programs.api.Shown.show;

import earlyret.EarlyReturn;
import java.time.Duration;
import programs.live.Pool;

/** Uses {@link EarlyReturn#unstick} on the thread that the first argument names. */
public final class Unsticking {
    private static final String STUBBORN = "programs.live.Guarded.stubborn = \"freed\"";

    private Unsticking() {}

    public static void main(String[] arguments) throws Exception {
        String name = arguments[0];
        Pool pool = new Pool();

        Thread thread = pool.enter(name, "Busy.matches");
        show("mismatch", refusal(() -> EarlyReturn.unstick(thread, "java.util.regex.Matcher.matches = 7")));
        show("not running", refusal(() -> EarlyReturn.unstick(thread, "java.util.regex.Matcher.lookingAt = true")));
        EarlyReturn.unstick(thread, "java.util.regex.Matcher.matches = true");
        show("regex", pool.outcome(name));

        pool.enter(name, "Blocked.take");
        EarlyReturn.unstick(thread, "programs.live.Blocked.take = throw new java.lang.IllegalStateException(\"no\")");
        show("take", pool.outcome(name));

        pool.enter(name, "Guarded.stubborn");
        show("stubborn", refusal(() -> EarlyReturn.unstick(thread, STUBBORN, Duration.ofMillis(300))));
        EarlyReturn.unstickSkippingFinally(thread, STUBBORN, Duration.ofSeconds(30));
        show("skipping finally", pool.outcome(name));

        show("not started", refusal(() -> EarlyReturn.unstick(new Thread(), STUBBORN)));
        show("null thread", refusal(() -> EarlyReturn.unstick(null, STUBBORN)));
    }

    private static Object refusal(Runnable action) {
        return attempt(() -> {
            action.run();
            return "not refused";
        });
    }
}
