package programs.support;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;

/** Threads and waiting. No wait has a limit of its own, since the harness ends a child that takes too long. */
public final class Threads {
    private Threads() {}

    public static Thread start(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** By reflection, since this folder also compiles on JDK 8. */
    public static ThreadFactory virtual() {
        try {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            return (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("virtual threads need JDK 21", e);
        }
    }

    /** The result of calling it on a new thread of that name. */
    public static <T> T callOn(String name, Callable<T> call) throws Exception {
        FutureTask<T> task = new FutureTask<>(call);
        start(name, task);
        return task.get();
    }

    /** The sum of the results of so many threads that start together. */
    public static int sumOver(int threads, Callable<Integer> call) throws Exception {
        CyclicBarrier together = new CyclicBarrier(threads);
        List<FutureTask<Integer>> tasks = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            tasks.add(new FutureTask<>(() -> {
                together.await();
                return call.call();
            }));
            start("worker-" + i, tasks.get(i));
        }
        int sum = 0;
        for (FutureTask<Integer> task : tasks) {
            sum += task.get();
        }
        return sum;
    }

    public static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            sleep(2);
        }
    }

    public static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
