package acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import earlyret.EarlyReturn;
import earlyret.Stub;
import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ShopTest {
    @Test
    @ForceReturn("acme.Shop.onlyStubbed = \"forced\"")
    void forcesAReturn() {
        assertEquals("forced", Shop.onlyStubbed());
    }

    @Test
    @FakeTime("2031-01-01T00:00:00Z")
    void fakesTheTime() {
        assertEquals(Instant.parse("2031-01-01T00:00:00Z"), Instant.now());
    }

    @Test
    void leavesTheRestOfTheClassAlone() {
        assertEquals("real", Shop.runBeforeAStub());
        try (Stub stub = EarlyReturn.onMethod(() -> Shop.onlyStubbed()).returns("stubbed")) {
            assertEquals("stubbed", Shop.onlyStubbed());
            assertEquals("real", Shop.runBesideAStub());
            assertEquals(1, stub.fired());
        }
        assertEquals("real", Shop.runAfterAStub());
    }

    @Test
    void proceeds() {
        try (Stub stub = EarlyReturn.on("acme.Shop.runByProceed").answers(call -> call.proceed() + "ly")) {
            assertEquals("really", Shop.runByProceed());
            assertEquals(1, stub.calls());
        }
    }

    @Test
    @ForceReturn("acme.Shop.runWhenTheConditionFails = \"forced\" when item == 42")
    void readsAParameterByName() {
        assertEquals("forced", Shop.runWhenTheConditionFails(42));
        assertEquals("real", Shop.runWhenTheConditionFails(1));
    }
}
