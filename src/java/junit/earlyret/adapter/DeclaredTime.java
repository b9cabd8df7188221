package earlyret.adapter;

import earlyret.FakeClock;
import earlyret.RuleException;
import earlyret.junit.FakeTime;

/** Turns a {@link FakeTime} into a clock. */
final class DeclaredTime {
    private static final String FROZEN = "frozen:";

    private DeclaredTime() {}

    static FakeClock open(FakeTime time) {
        String spec = time.value();
        if (time.running() && spec.startsWith(FROZEN)) {
            throw refusal(time, "the clock cannot be both frozen and running; drop `frozen:` or `running = true`");
        }
        boolean isDate = !spec.isEmpty() && Character.isDigit(spec.charAt(0));
        try {
            return FakeClock.of(isDate && !time.running() ? FROZEN + spec : spec);
        } catch (RuleException rejected) {
            throw refusal(time, rejected.getMessage());
        }
    }

    private static RuleException refusal(FakeTime time, String reason) {
        return new RuleException("@FakeTime(\"" + time.value() + "\"): " + reason);
    }
}
