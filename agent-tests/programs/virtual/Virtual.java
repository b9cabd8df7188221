package programs.virtual;

import static java.util.Arrays.asList;

import java.lang.invoke.MethodHandles;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import programs.support.IsolatingLoader;
import programs.support.Probes;
import programs.support.Threads;

/** Virtual threads and hidden classes, which need JDK 21. Each real body returns 0. */
public final class Virtual {
    private static final CyclicBarrier MEETING = new CyclicBarrier(600);

    private Virtual() {}

    public static void main(String[] probes) {
        Probes.run(Virtual.class, probes);
    }

    static int plain() { return 0; }
    static synchronized int locked() { return 0; }
    static int named() { return 0; }
    static int slowlyBuilt() { return 0; }
    static int delayed() { return 0; }

    /** Sleeps while the agent runs it, so that other virtual threads may use its carrier meanwhile. */
    static int buildSlowly() {
        Threads.sleep(1);
        return 1 + plain();
    }

    static Object manyThreads() throws Exception {
        return sumOver(200, () -> {
            int before = plain();
            Thread.yield();
            return before + locked();
        });
    }

    static Object sharedCarriers() throws Exception {
        return sumOver(50, () -> slowlyBuilt() + plain());
    }

    static Object names() throws Exception {
        return asList(start("request-1", Virtual::named).get(), start("other", Virtual::named).get());
    }

    /** With a single carrier, the second thread can run only if the delay has let go of it. */
    static Object runsDuringDelay() throws Exception {
        FutureTask<Integer> waiting = new FutureTask<>(Virtual::delayed);
        Thread thread = Thread.ofVirtual().start(waiting);
        Threads.await(() -> thread.getState() == Thread.State.TIMED_WAITING);
        boolean ranMeanwhile = start("second", () -> !waiting.isDone()).get();
        thread.interrupt();
        return asList(ranMeanwhile, waiting.get());
    }

    static int waitsForValue(int id) { return 0; }
    static int waitsToLook(Collection<Integer> ids) { return 0; }

    /** Returns only once all threads are in here, which takes more carriers than there are if they stay on theirs. */
    static int meetOthers(int id) throws Exception {
        MEETING.await();
        return id + waitsForValue(-1);
    }

    /** Whether each thread got its own value. */
    static Object blockedValues() throws Exception {
        AtomicInteger ids = new AtomicInteger();
        return sumOver(MEETING.getParties(), () -> {
            int id = ids.incrementAndGet();
            return waitsForValue(id) == id ? 1 : 0;
        });
    }

    static Object blockedConditions() throws Exception {
        Collection<Integer> slow = new AbstractList<>() {
            @Override
            public Integer get(int index) { return 5; }

            @Override
            public int size() { return 1; }

            @Override
            public Object[] toArray() {
                try {
                    return new Object[] {meetOthers(5)};
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            }
        };
        return sumOver(MEETING.getParties(), () -> waitsToLook(slow));
    }

    interface Secret extends IntSupplier {}

    static final class Template implements Secret {
        @Override
        public int getAsInt() { return 0; }
    }

    static Object hiddenClass() throws Exception {
        byte[] bytes = IsolatingLoader.classFile(Virtual.class.getName() + "$Template");
        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
        return ((Secret) hidden.getDeclaredConstructor().newInstance()).getAsInt();
    }

    private static int sumOver(int threads, Callable<Integer> call) throws Exception {
        List<FutureTask<Integer>> tasks = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            tasks.add(start("virtual-" + i, call));
        }
        int sum = 0;
        for (FutureTask<Integer> task : tasks) {
            sum += task.get();
        }
        return sum;
    }

    private static <T> FutureTask<T> start(String name, Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        Thread.ofVirtual().name(name).start(task);
        return task;
    }
}
