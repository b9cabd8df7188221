package programs.engines;

import static java.util.Arrays.asList;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import programs.support.Probes;
import programs.support.Threads;

/** Shows when classes are initialised. */
public final class Initialisers {
    private static final List<String> INITIALISED = new ArrayList<>();

    private static volatile boolean callerIsHot;
    private static volatile boolean secondThreadCalls;
    private static volatile boolean slowIsInitialised;

    private Initialisers() {}

    public static void main(String[] probes) {
        Probes.run(Initialisers.class, probes);
    }

    static final class Owner {
        static { INITIALISED.add("Owner"); }

        static Level level() { return null; }
        static Object product() { return null; }
        static int inspect(Product product) { return 0; }
    }

    enum Level {
        HIGH;

        static { INITIALISED.add("Level"); }
    }

    static final class Product {
        static { INITIALISED.add("Product"); }

        int size;
    }

    static Object afterLinking() {
        // Asking for its methods links a class, which is when rules are armed, but does not initialise it.
        Owner.class.getDeclaredMethods();
        return new ArrayList<>(INITIALISED);
    }

    static Object afterCalls() {
        return asList(Owner.level(), Owner.inspect(null), new ArrayList<>(INITIALISED), Owner.product() != null,
                INITIALISED);
    }

    static final class Slow {
        static {
            for (int i = 0; i < 20_000; i++) {
                callSlow();
            }
            callerIsHot = true;
            awaitSecondThread();
            // A thread that waits for an initialiser looks runnable, so give it time to get past if it can.
            Threads.sleep(150);
            slowIsInitialised = true;
        }

        static int value() { return 0; }
    }

    private static void awaitSecondThread() {
        Threads.await(() -> secondThreadCalls);
    }

    private static int callSlow() {
        return Slow.value();
    }

    static Object whileInitialising() throws Exception {
        FutureTask<Object> second = new FutureTask<>(() -> {
            Threads.await(() -> callerIsHot);
            secondThreadCalls = true;
            return asList(callSlow(), slowIsInitialised);
        });
        Threads.start("second", second);
        return asList(callSlow(), second.get());
    }
}
