package programs.workload;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/**
 * Passes the numbers 1 to 24 through much of the JDK's core, each on a thread that yields, sleeps and blocks, and
 * prints the kind of thread and three sums. The threads are virtual where the JDK has them.
 */
public final class Workload {
    private static final int TASKS = 24;

    private final CountDownLatch started = new CountDownLatch(TASKS);
    private final BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(2);
    private final Map<Integer, Integer> byRemainder = new ConcurrentHashMap<>();
    private final ThreadLocal<Integer> local = new ThreadLocal<>();
    private final Lock lock = new ReentrantLock();
    private int lockedSum;

    private Workload() {}

    public static void main(String[] unused) throws Exception {
        ExecutorService threads;
        try {
            threads = (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
            System.out.println("virtual");
        } catch (NoSuchMethodException | InvocationTargetException beforeJdk21) {
            threads = Executors.newCachedThreadPool();
            System.out.println("platform");
        }
        try {
            System.out.println(new Workload().runOn(threads));
        } finally {
            threads.shutdownNow();
        }
    }

    private String runOn(ExecutorService threads) throws Exception {
        List<Future<?>> tasks = new ArrayList<>();
        IntStream.rangeClosed(1, TASKS).forEach(number -> tasks.add(threads.submit(() -> work(number))));
        Future<Integer> taken = threads.submit(this::takeAll);
        System.gc();
        for (Future<?> task : tasks) {
            task.get();
        }
        return taken.get() + " " + lockedSum + " " + byRemainder.values().stream().mapToInt(sum -> sum).sum();
    }

    private Void work(int number) throws InterruptedException {
        local.set(number);
        started.countDown();
        started.await();
        Thread.yield();
        int same = roundTrip(local.get());
        lock.lockInterruptibly();
        try {
            Thread.sleep(1);
            lockedSum += same;
        } finally {
            lock.unlock();
        }
        synchronized (this) {
            wait(1);
        }
        byRemainder.merge(same % 3, same, Integer::sum);
        queue.put(same);
        return null;
    }

    private int takeAll() throws InterruptedException {
        int sum = 0;
        for (int i = 0; i < TASKS; i++) {
            sum += queue.take();
        }
        return sum;
    }

    private static int roundTrip(int number) {
        String text = new String(("#" + number).getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
        WeakReference<String> weak = new WeakReference<>(text);
        try {
            String digits = CompletableFuture.completedFuture(weak.get()).thenApply(all -> all.replace("#", "")).get();
            // The text is used once more, so that the collector leaves it until here.
            String checked = text.endsWith(digits) ? digits : "0";
            return (int) MethodHandles.publicLookup()
                    .findStatic(Integer.class, "parseInt", MethodType.methodType(int.class, String.class))
                    .invokeExact(checked);
        } catch (Throwable failure) {
            throw new IllegalStateException(failure);
        }
    }
}
