package acme;

import static org.testng.Assert.assertEquals;

import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import java.time.Instant;
import org.testng.annotations.Test;

/** Names no listener: TestNG finds it in the jar. */
public class ShopTest {
    @Test
    @ForceReturn("acme.Shop.price = 7")
    public void forcesAReturn() {
        assertEquals(Shop.price(1), 7);
    }

    @Test
    @FakeTime("2031-01-01T00:00:00Z")
    public void fakesTheTime() {
        assertEquals(Instant.now(), Instant.parse("2031-01-01T00:00:00Z"));
    }

    @Test
    public void seesTheRealMethod() {
        assertEquals(Shop.price(1), 101);
    }

    /** Must fail its build. */
    @Test
    @ForceReturn("acme.Shop.price = 7")
    public void callsNothing() {}
}
