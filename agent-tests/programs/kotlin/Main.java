package programs.kotlin;

import java.util.Arrays;
import programs.support.Probes;

/** A probe whose name ends in FromJava is here, and the others are in Calls.kt. */
public final class Main {
    public static void main(String[] probes) {
        for (String probe : probes) {
            Probes.run(probe.endsWith("FromJava") ? Main.class : CallsKt.class, new String[] {probe});
        }
    }

    static int priceFromJava() {
        return Shop.price();
    }

    static int rateFromJava() {
        return Shop.rate();
    }

    static Object objectsFromJava() {
        return Arrays.asList(Registry.INSTANCE.count(), Registry.total());
    }

    static Object overloadsFromJava() {
        return Arrays.asList(new Shop().pack(), new Shop().pack(2), new Shop().pack(2, "bag"));
    }

    static int multiFileFromJava() {
        return Tools.rounded(1);
    }
}
