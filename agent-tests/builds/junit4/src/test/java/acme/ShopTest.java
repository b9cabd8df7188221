package acme;

import static org.junit.Assert.assertEquals;

import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import earlyret.junit4.ForceReturnRule;
import java.time.Instant;
import org.junit.Rule;
import org.junit.Test;

public class ShopTest {
    @Rule
    public final ForceReturnRule rules = new ForceReturnRule();

    @Test
    @ForceReturn("acme.Shop.price = 7")
    public void forcesAReturn() {
        assertEquals(7, Shop.price(1));
    }

    @Test
    @FakeTime("2031-01-01T00:00:00Z")
    public void fakesTheTime() {
        assertEquals(Instant.parse("2031-01-01T00:00:00Z"), Instant.now());
    }

    @Test
    public void seesTheRealMethod() {
        assertEquals(101, Shop.price(1));
    }

    /** Must fail its build. */
    @Test
    @ForceReturn("acme.Shop.price = 7")
    public void callsNothing() {}
}
