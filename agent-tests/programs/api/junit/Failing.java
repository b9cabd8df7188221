package programs.api.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static programs.api.junit.Passing.DISABLED;
import static programs.api.junit.Passing.LIMIT;

import earlyret.junit.ForceReturn;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import programs.api.Account;

/** JUnit tests that must each end badly, in their own way. */
final class Failing {
    static class BadMethods {
        @Test
        @ForceReturn(DISABLED)
        void neverCalls() {}

        @Test
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        void neverMatches() {
            assertEquals(1, Account.limit(1));
        }

        @Test
        @ForceReturn(DISABLED)
        @ForceReturn(LIMIT + "\"seven\"")
        void isRejected() {}

        @Test
        @ForceReturn(DISABLED)
        void failsByItself() {
            throw new IllegalStateException("its own reason");
        }

        @Test
        @ForceReturn(DISABLED)
        void isAborted() {
            assumeFalse(true, "not today");
        }

        @AfterAll
        static void nothingIsLeftArmed() {
            assertTrue(Account.enabled());
        }
    }

    @ForceReturn(DISABLED)
    static class UnusedClassRule {
        @Test
        void passes() {
            assertEquals(1, Account.limit(1));
        }
    }
}
