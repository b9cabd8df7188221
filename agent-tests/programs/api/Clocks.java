package programs.api;

import static programs.api.Shown.attempt;
import static programs.api.Shown.show;

import earlyret.FakeClock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.concurrent.Callable;
import programs.support.Threads;

/** Opens, moves and closes clocks. The clock from before them is to be frozen, or else real. */
public final class Clocks {
    private static final Instant NEW_YEAR = Instant.parse("2031-01-01T00:00:00Z");

    private Clocks() {}

    public static void main(String[] arguments) throws Exception {
        Instant before = Instant.now();
        show("none open", attempt(FakeClock::current));
        frozen();
        nested();
        running();
        mistakes();
        show("restored", Duration.between(before, Instant.now()).toHours());
    }

    private static Instant now() {
        return Instant.now();
    }

    private static void frozen() throws Exception {
        try (FakeClock clock = FakeClock.at(NEW_YEAR)) {
            Threads.sleep(5);
            show("frozen", now(), new Date().toInstant(), Instant.ofEpochMilli(System.currentTimeMillis()));
            int real = 0;
            for (int call = 0; call < 300_000; call++) {
                real += System.currentTimeMillis() == NEW_YEAR.toEpochMilli() ? 0 : 1;
            }
            Thread waiter = Threads.start("waiter", () -> Threads.sleep(Long.MAX_VALUE));
            waiter.join(5);
            show("real readings when hot", real);
            clock.advance(Duration.ofDays(1));
            show("advanced", Threads.callOn("other", Clocks::now), clock.now(), FakeClock.current() == clock);
            clock.advance(Duration.ofNanos(-500_000));
            clock.advance(Duration.ofNanos(-500_000));
            show("back", now());
            clock.set(Instant.parse("1969-12-31T23:59:59.999Z"));
            show("set", now());
        }
    }

    private static void nested() {
        FakeClock first = FakeClock.at(NEW_YEAR);
        FakeClock second = FakeClock.of("frozen:2032-01-01T00:00Z");
        FakeClock third = FakeClock.of("frozen:2033-01-01T00:00Z");
        first.advance(Duration.ofHours(1));
        second.close();
        Instant hidden = now();
        third.close();
        third.close();
        show("nested", hidden, now());
        first.close();
    }

    private static void running() {
        try (FakeClock clock = FakeClock.of("2031-01-01T00:00:00Z")) {
            Threads.await(() -> now().isAfter(NEW_YEAR.plusMillis(2)));
            clock.advance(Duration.ofDays(31));
            LocalDate advanced = LocalDate.now(ZoneOffset.UTC);
            clock.set(Instant.parse("9000-01-01T00:00:00Z"));
            FakeClock.at(NEW_YEAR).close();
            show("running", advanced, LocalDate.now(ZoneOffset.UTC), clock.now().atOffset(ZoneOffset.UTC).getYear());
        }
    }

    private static void mistakes() {
        show("bad spec", attempt(() -> FakeClock.of("2031-02-30")));
        show("too far", attempt(() -> FakeClock.at(Instant.MAX)));
        FakeClock closed = FakeClock.at(NEW_YEAR);
        Callable<Object> advance = () -> {
            closed.advance(Duration.ofDays(4_000_000));
            return "moved";
        };
        show("advanced too far", attempt(advance), now());
        closed.close();
        show("closed", attempt(advance));
    }
}
