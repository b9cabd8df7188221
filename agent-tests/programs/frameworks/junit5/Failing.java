package programs.frameworks.junit5;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static programs.frameworks.Subject.DISABLED;
import static programs.frameworks.Subject.FAILS_UNLESS_1;
import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.REJECTED;
import static programs.frameworks.Subject.YEAR_2131;
import static programs.frameworks.Subject.enabled;
import static programs.frameworks.Subject.expectOnAnotherThread;
import static programs.frameworks.Subject.limit;

import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import programs.frameworks.Subject;

/** Tests that must end badly, each in its own way, or leave a rule unjudged. */
final class Failing {
    static class Methods {
        @Test
        @ForceReturn(DISABLED)
        void neverCalls() {}

        @Test
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        void neverMatches() {
            assertEquals(1, limit(1));
        }

        @Test
        @ForceReturn(value = DISABLED, thisThreadOnly = true)
        void callsOnAnotherThread() throws Exception {
            expectOnAnotherThread(true, Subject::enabled);
        }

        @Test
        @FakeTime(YEAR_2131)
        @ForceReturn(DISABLED)
        @ForceReturn(REJECTED)
        void isRejected() {}

        @Test
        @ForceReturn(FAILS_UNLESS_1)
        void valueThrowsLater() {
            assertEquals("72", "" + limit(1) + limit(2));
        }

        @Test
        @ForceReturn(FAILS_UNLESS_1)
        void assertsOnAValueThatThrew() {
            assertEquals(7, limit(2));
        }

        @Test
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        void assertsOnARuleThatNeverFired() {
            assertEquals(7, limit(1));
        }

        @Test
        @ForceReturn(DISABLED)
        void failsByItself() {
            throw new IllegalStateException("enabled is " + enabled());
        }

        @Test
        @ForceReturn(DISABLED)
        void isAborted() {
            assumeTrue(false, "not today");
        }

        @Test
        @Disabled
        @ForceReturn(REJECTED)
        void isDisabled() {}
    }

    static class BadTemplates {
        @ParameterizedTest
        @ValueSource(ints = {1, 2})
        @ForceReturn(DISABLED)
        void noRowFires(int row) {}

        @RepeatedTest(1)
        @ForceReturn(DISABLED)
        void noRepetitionFires() {}

        @ParameterizedTest
        @ValueSource(ints = {1, 2})
        @ForceReturn(DISABLED)
        void theRowThatCallsIsAborted(int row) {
            assumeTrue(row == 1);
        }

        @ParameterizedTest
        @ValueSource(ints = {1, 2})
        @ForceReturn(FAILS_UNLESS_1)
        void valueThrowsInOneRow(int row) {
            limit(row);
        }

        @TestFactory
        @ForceReturn(DISABLED)
        DynamicTest noDynamicTestFires() {
            return dynamicTest("test", () -> {});
        }

        @TestFactory
        @ForceReturn(DISABLED)
        DynamicTest dynamicTestFails() {
            return dynamicTest("test", () -> assertEquals(7, limit(1)));
        }

        @TestFactory
        @ForceReturn(FAILS_UNLESS_1)
        DynamicTest valueThrowsInADynamicTest() {
            return dynamicTest("test", () -> limit(2));
        }
    }

    @ForceReturn(DISABLED)
    static class UnusedClassRule {
        @Test
        void passes() {}

        @Nested
        @ForceReturn(LIMIT + "7")
        class Inner {
            @Test
            void passesToo() {}
        }
    }

    @ForceReturn(FAILS_UNLESS_1)
    static class ClassRuleThrows {
        @Test
        void fires() {
            limit(1);
        }

        @Test
        void meetsTheFailure() {
            limit(2);
        }
    }

    @ForceReturn(DISABLED)
    static class CallerIsDisabled {
        @Test
        void passes() {}

        @Test
        @Disabled
        void calls() {
            enabled();
        }
    }

    static class SetUpFails {
        @BeforeEach
        void setUp() {
            throw new IllegalStateException("in set-up");
        }

        @Test
        @ForceReturn(DISABLED)
        void test() {}
    }

    static class TearDownFails {
        @Test
        @ForceReturn(DISABLED)
        void test() {
            enabled();
        }

        @AfterEach
        void tearDown() {
            throw new IllegalStateException("in tear-down");
        }
    }
}
