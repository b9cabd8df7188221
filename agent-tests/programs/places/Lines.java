package programs.places;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import programs.support.Probes;

/** The test finds each line by its comment. */
public final class Lines {
    static final List<Object> SEEN = new ArrayList<>();

    private Lines() {}

    public static void main(String[] probes) {
        Probes.run(Lines.class, probes);
    }

    static int sum(int limit) {
        int total = 0;
        for (int i = 1; i <= limit; i++) { // loop
            total += i; // body
        }
        return total;
    }

    static int sum(String ignored) {
        return -1;
    }

    static Object leavesLoop() {
        return Arrays.asList(sum(3), sum(100), sum("other overload"));
    }

    static Object changesLocals() {
        List<String> names = Arrays.asList("ann", "bob");
        String chosen = "nobody";
        double share = 0.5;
        return chosen + " " + share + " of " + names.size(); // locals
    }

    static Object caughtNearby() {
        try {
            return "real"; // caught
        } catch (IllegalStateException thrown) {
            return "caught " + thrown.getMessage();
        }
    }

    static void cleansUp(boolean fails) {
        try {
            if (fails) { // guarded by finally
                throw new IllegalStateException();
            }
        } finally {
            SEEN.add("cleaned"); // finally
        }
    }

    static Object everyCopyOfFinally() {
        cleansUp(false);
        Probes.repeat(1, () -> {
            cleansUp(true);
            return null;
        });
        return SEEN;
    }

    static Object locked() {
        synchronized (SEEN) {
            return "real"; // guarded by monitor
        }
    }

    static Object closes() {
        try (StringReader reader = new StringReader("")) {
            return reader.markSupported(); // guarded by resource
        }
    }

    static Object closesLater() {
        try (StringReader reader = new StringReader("")) {
            SEEN.add(reader);
        } // closing
        return null;
    }

    static Object cleansUpInSteps() {
        try {
            SEEN.add("work");
        } finally {
            SEEN.add("first");
            SEEN.add("second"); // amid finally
        }
        return SEEN; // after finally
    }
}
