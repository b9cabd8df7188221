package programs;

import java.util.Optional;
import java.util.function.IntSupplier;

/** Calls one method of {@link Subject} or {@link Rate} and sums the results. */
public final class Caller {
    // Volatile, so that the JIT can neither hoist a call out of the loop nor merge several into one.
    private volatile int id;
    private volatile String user;
    private volatile Price price;
    // Makes each object escape, so that it is really allocated.
    private Optional<String> lastFound;
    private final IntSupplier call;

    /** With {@code matching}, the arguments are those that satisfy the rules' conditions. */
    public Caller(String method, boolean matching) {
        id = matching ? 42 : 1;
        user = matching ? "admin" : "guest";
        price = new Price(id);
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
            case "Subject.ofInt":
                return () -> Subject.ofInt(id);
            case "Subject.viaCall":
                return () -> Subject.viaCall(id);
            case "Subject.ofString":
                return () -> Subject.ofString(user);
            case "Subject.ofPrice":
                return () -> Subject.ofPrice(price);
            case "Subject.find":
                return this::sevenIfFound;
            case "Rate.of":
                Rate rate = key -> key + 100;
                return () -> rate.of(id);
            default:
                throw new IllegalArgumentException(method);
        }
    }

    private int sevenIfFound() {
        String wanted = user;
        lastFound = Subject.find(wanted);
        return lastFound.orElse(null) == wanted ? 7 : 0;
    }
}
