package tests.clock;

import harness.Check;
import harness.Child;
import harness.Jvm;
import harness.Result;
import harness.TestCase;
import java.time.Instant;
import java.util.function.Supplier;

/** What the clock's tests share. */
abstract class ClockCase extends TestCase {
    static final String QUESTIONS = "programs.clock.Questions";
    static final String READINGS = "programs.clock.Readings";
    static final String NEW_YEAR = "2031-01-01T00:00:00Z";
    static final long NEW_YEAR_MILLIS = Instant.parse(NEW_YEAR).toEpochMilli();
    static final long DAY = 86_400_000;

    static Child ready(Jvm jvm) {
        Child child = jvm.start();
        child.awaitLine("ready");
        return child;
    }

    final Result move(Child child, String spec) {
        return earlyret("clock", child.pid(), spec).run().expectStatus(0);
    }

    /** Each reading lies between the test's own from before and after, once those are shifted. */
    static void expectShifted(long shift, Supplier<String> read) {
        long before = System.currentTimeMillis();
        String readings = read.get();
        expectBetween(before + shift, System.currentTimeMillis() + shift, readings);
    }

    static void expectBetween(long first, long last, String readings) {
        String[] pairs = readings.replaceAll("[{}\\s]", "").split(",");
        Check.equal(12, pairs.length, "readings in " + readings);
        for (String pair : pairs) {
            long unit = pair.startsWith("day=") ? DAY : 1;
            long value = Long.parseLong(pair.split("=")[1]);
            Check.that(Math.floorDiv(first, unit) <= value && value <= Math.floorDiv(last, unit),
                    pair + " is not from " + first + " to " + last);
        }
    }
}
