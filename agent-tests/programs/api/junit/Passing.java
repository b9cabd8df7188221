package programs.api.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import earlyret.junit.ForceReturn;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import programs.api.Account;

/** JUnit tests that must all pass. */
final class Passing {
    static final String LIMIT = "programs.api.Account.limit = ";
    static final String DISABLED = "programs.api.Account.enabled = false";

    @Retention(RetentionPolicy.RUNTIME)
    @ForceReturn(DISABLED)
    @interface WhileDisabled {}

    @ForceReturn(DISABLED)
    interface Disabled {}

    static class OnMethods {
        @Test
        @ForceReturn(LIMIT + "7 times 1")
        @ForceReturn(LIMIT + "7 times 1")
        @ForceReturn(LIMIT + "8 times 1")
        void repeatedRulesFormASequence() {
            assertEquals("7781", "" + Account.limit(1) + Account.limit(1) + Account.limit(1) + Account.limit(1));
        }

        @RepeatedTest(2)
        @ForceReturn(LIMIT + "7 times 1")
        void eachInvocationStartsAfresh() {
            assertEquals("71", "" + Account.limit(1) + Account.limit(1));
        }

        @Test
        @ForceReturn(LIMIT + "7")
        @ForceReturn(value = DISABLED, thisThreadOnly = true)
        void otherThreadsSeeARuleUnlessItIsLimited() {
            assertEquals(7, CompletableFuture.supplyAsync(() -> Account.limit(1)).join());
            assertTrue(CompletableFuture.supplyAsync(Account::enabled).join());
            assertFalse(Account.enabled());
        }

        @Test
        @WhileDisabled
        void composedAnnotation() {
            assertFalse(Account.enabled());
        }

        @AfterAll
        static void nothingIsLeftArmed() {
            assertEquals("1 true", Account.limit(1) + " " + Account.enabled());
        }
    }

    @ForceReturn(LIMIT + "1000 when arg0 < 3")
    abstract static class Base {}

    @ForceReturn(LIMIT + "100 when arg0 == 1")
    static class OnAClass extends Base implements Disabled {
        @BeforeEach
        @AfterEach
        void armedAroundTheTest() {
            assertFalse(Account.enabled());
        }

        @Test
        void theClassWinsOverItsSuperclass() {
            assertEquals("100 1000 3", Account.limit(1) + " " + Account.limit(2) + " " + Account.limit(3));
        }

        @Test
        @ForceReturn(LIMIT + "10")
        void theMethodWinsOverItsClass() {
            assertEquals(10, Account.limit(1));
        }

        @Nested
        @ForceReturn(LIMIT + "50 when arg0 == 2")
        class Inner {
            @Test
            void theNestedClassWinsOverTheEnclosingOne() {
                assertEquals("100 50", Account.limit(1) + " " + Account.limit(2));
            }
        }
    }
}
