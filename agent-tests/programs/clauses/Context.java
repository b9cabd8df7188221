package programs.clauses;

import static java.util.Arrays.asList;

import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import programs.support.Probes;
import programs.support.Threads;

/** Calls whose receiver, thread, stack or time decides. Each real body returns 0. */
public final class Context {
    private final int size;

    private Context(int size) {
        this.size = size;
    }

    public static void main(String[] probes) {
        Probes.run(Context.class, probes);
    }

    int byReceiver() { return 0; }
    static int byThread() { return 0; }
    static int byCaller() { return 0; }
    static int byCallingClass() { return 0; }
    static int byOverload() { return 0; }
    static int delayed() { return 0; }
    static int delayedThenReal() { return 0; }
    static int delayedForAnHour() { return 0; }
    static int lasting() { return 0; }
    static int expiring() { return 0; }

    static Object receivers() {
        return asList(new Context(1).byReceiver(), new Context(5).byReceiver());
    }

    static Object threads() throws Exception {
        return asList(byThread(), Threads.callOn("pool-7", Context::byThread),
                Threads.callOn("my-pool-7", Context::byThread), Threads.callOn("pool-8", () -> {
                    byThread();
                    Thread.currentThread().setName("renamed");
                    return byThread();
                }));
    }

    static Object callers() {
        return asList(byCaller(), Checkout.pay(0), Checkout.pay(1500), Checkout.browse());
    }

    static Object callingClasses() {
        return asList(byCallingClass(), Checkout.viaClass());
    }

    static Object overloads() {
        return asList(Checkout.overload(1), Checkout.overload("one"));
    }

    static Object waitsAtLeast50Millis() {
        long start = System.nanoTime();
        int forced = delayed();
        long middle = System.nanoTime();
        int real = delayedThenReal();
        long shorter = Math.min(middle - start, System.nanoTime() - middle);
        return asList(forced, real, shorter >= TimeUnit.MILLISECONDS.toNanos(50));
    }

    static Object interruptedDelay() throws Exception {
        FutureTask<Object> task = new FutureTask<>(() -> asList(delayedForAnHour(), Thread.interrupted()));
        Thread thread = Threads.start("delayed", task);
        Threads.await(() -> thread.getState() == Thread.State.TIMED_WAITING);
        thread.interrupt();
        return task.get();
    }

    static Object afterExpiry() {
        Threads.await(() -> expiring() == 0);
        return Probes.repeat(2, Context::expiring);
    }

    static final class Checkout {
        private Checkout() {}

        static int pay(int depth) { return descend(depth); }
        static int browse() { return descend(0); }
        static int viaClass() { return byCallingClass(); }
        static int overload(int unused) { return byOverload(); }
        static int overload(String unused) { return byOverload(); }

        private static int descend(int depth) {
            return depth == 0 ? byCaller() : descend(depth - 1);
        }
    }
}
