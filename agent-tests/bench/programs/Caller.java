package programs;

import java.util.function.IntSupplier;

/** Calls one method of {@link Subject} and sums the results. */
public final class Caller {
    // Volatile, so that the JIT can neither hoist a call out of the loop nor merge several into one.
    private volatile int id;
    private volatile String user;
    // Makes each object escape, so that it is really allocated.
    private Price lastPrice;
    private final IntSupplier call;

    /** With {@code matching}, the arguments are those that satisfy the rules' conditions. */
    public Caller(String method, boolean matching) {
        id = matching ? 42 : 1;
        user = matching ? "admin" : "guest";
        call = callOf(method);
    }

    public long sum(int calls) {
        IntSupplier method = call;
        long sum = 0;
        for (int i = 0; i < calls; i++) {
            sum += method.getAsInt();
        }
        return sum;
    }

    // A JVM uses only one of these, so the JIT inlines it into the loop.
    private IntSupplier callOf(String method) {
        switch (method) {
            case "constant":
                return () -> Subject.constant(id);
            case "onInt":
                return () -> Subject.onInt(id);
            case "onString":
                return () -> Subject.onString(user);
            case "object":
                return () -> (lastPrice = Subject.object(id)).cents;
            case "once":
                return () -> Subject.once(id);
            default:
                throw new IllegalArgumentException(method);
        }
    }
}
