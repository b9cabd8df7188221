package programs.api;

import earlyret.FakeClock;
import java.time.Instant;
import java.util.function.LongSupplier;

/** The method that opens the first clock goes on to make a reference to the real one. */
public final class ClockReference {
    private ClockReference() {}

    public static void main(String[] arguments) {
        FakeClock.at(Instant.EPOCH);
        LongSupplier reference = System::currentTimeMillis;
        LongSupplier lambda = () -> System.currentTimeMillis();
        System.out.println((reference.getAsLong() == 0) + " " + lambda.getAsLong() + " " + System.currentTimeMillis());
    }
}
