package acme;

import earlyret.junit.ForceReturn;
import org.junit.jupiter.api.Test;

/** Must fail its build. */
class NeverFiresTest {
    @Test
    @ForceReturn("acme.Shop.price = 7")
    void callsNothing() {}
}
