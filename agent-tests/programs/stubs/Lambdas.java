package programs.stubs;

import static earlyret.EarlyReturn.on;
import static programs.stubs.Steps.under;

import earlyret.Stub;

/** An interface that a lambda implements, which only a breakpoint can reach. */
public final class Lambdas {
    private Lambdas() {}

    interface Tax {
        long of(long amount);
    }

    public static void main(String[] arguments) {
        Tax half = amount -> amount / 2;
        Stub stub = on(Tax.class, "of").answers(call -> (Long) call.proceed(100) + 1);
        under("lambda", stub, () -> half.of(10), () -> half.of(20), stub::recorded);
    }
}
