package acme;

import earlyret.junit.ForceReturn;
import org.junit.Test;

/** Must fail its build, as nothing here arms the annotation. */
public class WithoutRuleTest {
    @Test
    @ForceReturn("acme.Shop.price = 7")
    public void wouldPassWithTheRealMethod() {
        Shop.price(1);
    }
}
