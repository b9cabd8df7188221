package programs.frameworks.junit5;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static programs.frameworks.Subject.DISABLED;
import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.enabled;
import static programs.frameworks.Subject.expectNothingArmed;
import static programs.frameworks.Subject.expectOnAnotherThread;
import static programs.frameworks.Subject.limit;

import earlyret.junit.ForceReturn;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import programs.frameworks.Subject;

/** Tests that must all pass. */
final class Passing {
    @Retention(RetentionPolicy.RUNTIME)
    @ForceReturn(DISABLED)
    @interface WhileDisabled {}

    @ForceReturn(DISABLED)
    interface SwitchedOff {}

    static class OnMethods {
        @Test
        @ForceReturn(LIMIT + "7 times 1")
        @ForceReturn(LIMIT + "7 times 1")
        @ForceReturn(LIMIT + "8 times 1")
        void repeatedRulesFormASequence() {
            assertEquals("7781", "" + limit(1) + limit(1) + limit(1) + limit(1));
        }

        @RepeatedTest(2)
        @ForceReturn(LIMIT + "7 times 1")
        void eachInvocationStartsAfresh() {
            assertEquals("71", "" + limit(1) + limit(1));
        }

        @Test
        @ForceReturn(LIMIT + "7")
        @ForceReturn(value = DISABLED, thisThreadOnly = true)
        void otherThreadsSeeARuleUnlessItIsLimited() throws Exception {
            expectOnAnotherThread("7 true", () -> limit(1) + " " + enabled());
            assertEquals(false, enabled());
        }

        @Test
        @WhileDisabled
        void composedAnnotation() {
            assertEquals(false, enabled());
        }

        @AfterAll
        static void nothingIsLeftArmed() {
            expectNothingArmed();
        }
    }

    @ForceReturn(LIMIT + "1000 when arg0 < 3")
    abstract static class Base {}

    @ForceReturn(LIMIT + "100 when arg0 == 1")
    static class OnAClass extends Base implements SwitchedOff {
        @BeforeEach
        @AfterEach
        void armedAroundTheTest() {
            assertEquals(false, enabled());
        }

        @Test
        void theClassWinsOverItsSuperclass() {
            assertEquals("100 1000 3", limit(1) + " " + limit(2) + " " + limit(3));
        }

        @Test
        @ForceReturn(LIMIT + "10")
        void theMethodWinsOverItsClass() {
            assertEquals(10, limit(1));
        }

        @Nested
        @ForceReturn(LIMIT + "50 when arg0 == 2")
        class Inner {
            @Test
            void theNestedClassWinsOverTheEnclosingOne() {
                assertEquals("100 50", limit(1) + " " + limit(2));
            }
        }
    }

    @ForceReturn(DISABLED)
    static class FiresOnlyInANestedClass {
        @Test
        void doesNotCall() {}

        @Nested
        class Inner {
            @Test
            void calls() {
                assertEquals(false, enabled());
            }
        }
    }

    static class Templates {
        @ParameterizedTest
        @ValueSource(ints = {1, 2, 3})
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        void oneRowFires(int row) {
            assertEquals(row == 2 ? 7 : row, limit(row));
        }

        @RepeatedTest(2)
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        void oneRepetitionFires(RepetitionInfo repetition) {
            limit(repetition.getCurrentRepetition());
        }

        @TestFactory
        @ForceReturn(LIMIT + "7 when arg0 == 2")
        Stream<DynamicTest> oneDynamicTestFires() {
            return Stream.of(1, 2).map(row -> dynamicTest("row", () -> assertEquals(row == 2 ? 7 : row, limit(row))));
        }
    }

    @Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
    @ForceReturn(value = DISABLED, thisThreadOnly = true)
    static class OnSeparateThreads {
        @BeforeEach
        @AfterEach
        @Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
        void onlyThisThreadIsCovered() throws Exception {
            assertEquals(true, Thread.currentThread().getName().contains("timeout"));
            assertEquals(false, enabled());
            expectOnAnotherThread(true, Subject::enabled);
        }

        @Test
        void test() throws Exception {
            onlyThisThreadIsCovered();
        }

        @RepeatedTest(1)
        void template() throws Exception {
            onlyThisThreadIsCovered();
        }

        @TestFactory
        DynamicTest factory() throws Exception {
            onlyThisThreadIsCovered();
            return dynamicTest("test", () -> assertEquals(false, enabled()));
        }
    }
}
