package programs.frameworks.junit5;

import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.YEAR_2131;
import static programs.frameworks.Subject.YEAR_2132;
import static programs.frameworks.Subject.expectFrozenAt;
import static programs.frameworks.Subject.expectLimitBeside;
import static programs.frameworks.Subject.expectRealClock;

import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;

/** Tests that must all pass side by side. */
final class Parallel {
    static class ParallelRules {
        private static final CyclicBarrier SAME = new CyclicBarrier(2);
        private static final CyclicBarrier DIFFERENT = new CyclicBarrier(2);

        @RepeatedTest(2)
        @ForceReturn(LIMIT + "7 times 1")
        void sameRule() throws Exception {
            expectLimitBeside(SAME, 7);
        }

        @Test
        @ForceReturn(LIMIT + "8")
        void eight() throws Exception {
            expectLimitBeside(DIFFERENT, 8);
        }

        @Test
        @Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
        @ForceReturn(LIMIT + "9")
        void nine() throws Exception {
            expectLimitBeside(DIFFERENT, 9);
        }
    }

    static class ParallelClocks {
        @RepeatedTest(3)
        @FakeTime(YEAR_2131)
        void oneYear() {
            expectFrozenAt(YEAR_2131);
        }

        @RepeatedTest(3)
        void unannotated() {
            expectRealClock();
        }

        @Nested
        @FakeTime(YEAR_2132)
        class Inner {
            @RepeatedTest(3)
            void anotherYear() {
                expectFrozenAt(YEAR_2132);
            }
        }
    }
}
