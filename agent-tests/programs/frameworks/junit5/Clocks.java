package programs.frameworks.junit5;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTimeout;
import static programs.frameworks.Subject.DISABLED;
import static programs.frameworks.Subject.YEAR_2131;
import static programs.frameworks.Subject.YEAR_2132;
import static programs.frameworks.Subject.expectFrozenAt;
import static programs.frameworks.Subject.expectOnAnotherThread;
import static programs.frameworks.Subject.expectRealClock;
import static programs.frameworks.Subject.expectRunningFrom;

import earlyret.FakeClock;
import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code @FakeTime}. */
final class Clocks {
    @FakeTime(YEAR_2131)
    static class GoodClocks {
        private Instant inSetUp;

        @BeforeAll
        static void realBeforeTheTests() {
            expectRealClock();
        }

        @BeforeEach
        void setUp(FakeClock clock) {
            assertSame(FakeClock.current(), clock);
            inSetUp = Instant.now();
        }

        @RepeatedTest(2)
        void eachTestGetsAFreshClock(FakeClock clock) throws Exception {
            assertEquals(Instant.parse(YEAR_2131), inSetUp);
            expectOnAnotherThread(inSetUp, Instant::now);
            clock.advance(Duration.ofDays(365));
            expectFrozenAt(YEAR_2132);
        }

        @Test
        @FakeTime("frozen:" + YEAR_2132)
        void theMethodWins() {
            expectFrozenAt(YEAR_2132);
        }

        @Test
        @FakeTime(value = YEAR_2132, running = true)
        void runsOn() {
            expectRunningFrom(YEAR_2132);
        }

        @Test
        @FakeTime("+30d")
        void isShifted(FakeClock clock) {
            Instant shifted = Instant.now();
            clock.close();
            assertEquals(30, Duration.between(Instant.now(), shifted).plusHours(1).toDays());
        }

        @Test
        @FakeTime("real")
        void optsOut() {
            expectRealClock();
        }

        @Nested
        class Inner {
            @Test
            void inheritsTheEnclosingTime() {
                expectFrozenAt(YEAR_2131);
            }
        }
    }

    static class BadClocks {
        @Test
        @FakeTime("tomorrow")
        void isRejected() {}

        @Test
        @FakeTime(value = "frozen:" + YEAR_2131, running = true)
        void contradictsItself() {}

        @Test
        @ForceReturn(DISABLED)
        void hasNoClock(FakeClock clock) {}

        @Test
        @FakeTime(YEAR_2131)
        @Timeout(value = 50, unit = TimeUnit.MILLISECONDS)
        void timesOut() throws InterruptedException {
            Thread.sleep(Long.MAX_VALUE);
        }

        @Test
        @FakeTime(YEAR_2131)
        void assertsATimeOut() {
            assertTimeout(Duration.ofMillis(1), () -> Thread.sleep(30));
        }
    }
}
