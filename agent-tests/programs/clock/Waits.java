package programs.clock;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.channels.ServerSocketChannel;
import java.rmi.server.UID;
import java.util.Date;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;

/** Waits in many ways at once, and names those that end too soon. One that never ends hangs the program. */
public final class Waits implements Callable<Object> {
    private static final long MILLIS = 100;
    /** The JDK rounds to milliseconds, and some of its loops count them twice. */
    private static final long LEAST_NANOS = TimeUnit.MILLISECONDS.toNanos(MILLIS / 2);

    private interface Wait {
        void run() throws Exception;
    }

    @Override
    public Object call() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        Map<String, Future<Long>> lengths = new TreeMap<>();
        waits().forEach((name, wait) -> lengths.put(name, threads.submit(() -> {
            long start = System.nanoTime();
            wait.run();
            return System.nanoTime() - start;
        })));
        threads.shutdown();
        Set<String> tooShort = new TreeSet<>();
        for (String name : lengths.keySet()) {
            if (lengths.get(name).get() < LEAST_NANOS) {
                tooShort.add(name);
            }
        }
        // Once it has made 65,536, it waits for the clock to tick.
        for (int count = 0; count < 70_000; count++) {
            new UID();
        }
        return "too short: " + tooShort;
    }

    private static Map<String, Wait> waits() {
        Map<String, Wait> waits = new TreeMap<>();
        waits.put("sleep", () -> Thread.sleep(MILLIS));
        waits.put("join", () -> Thread.currentThread().join(MILLIS));
        waits.put("Timer", () -> onTimer((timer, task) -> timer.schedule(task, MILLIS)));
        waits.put("Timer at a Date", () -> onTimer((timer, task) -> timer.schedule(task, soon())));
        waits.put("Timer at a rate", () -> onTimer((timer, task) -> timer.scheduleAtFixedRate(task, soon(), MILLIS)));
        waits.put("Timer never", () -> onTimer((timer, task) -> {
            timer.schedule(new Task(), new Date(Long.MAX_VALUE));
            timer.schedule(task, MILLIS);
        }));
        waits.put("executor", Waits::onExecutor);
        waits.put("awaitUntil", () -> awaitUntil(new ReentrantLock()));
        waits.put("awaitUntil of a write lock", () -> awaitUntil(new ReentrantReadWriteLock().writeLock()));
        waits.put("parkUntil", () -> parkTwice(() -> LockSupport.parkUntil(soon().getTime())));
        waits.put("parkUntil with a blocker", () -> parkTwice(() -> LockSupport.parkUntil(waits, soon().getTime())));
        waits.put("accept", Waits::accept);
        return waits;
    }

    private static Date soon() {
        return new Date(System.currentTimeMillis() + MILLIS);
    }

    private static final class Task extends TimerTask {
        final CompletableFuture<Long> lateness = new CompletableFuture<>();

        @Override
        public void run() {
            lateness.complete(System.currentTimeMillis() - scheduledExecutionTime());
        }
    }

    private static void onTimer(BiConsumer<Timer, TimerTask> schedule) throws Exception {
        Timer timer = new Timer(true);
        Task task = new Task();
        schedule.accept(timer, task);
        long lateness = task.lateness.get();
        timer.cancel();
        if (Math.abs(lateness) > TimeUnit.HOURS.toMillis(1)) {
            throw new AssertionError("scheduledExecutionTime is " + lateness + " ms behind the clock");
        }
    }

    private static void onExecutor() throws Exception {
        ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();
        executor.schedule(() -> {}, MILLIS, TimeUnit.MILLISECONDS).get();
        executor.shutdown();
    }

    private static void awaitUntil(Lock lock) throws InterruptedException {
        lock.lock();
        if (lock.newCondition().awaitUntil(soon())) {
            throw new AssertionError("awaitUntil did not time out");
        }
    }

    /** The first may find a permit that the pool has left. */
    private static void parkTwice(Runnable park) {
        park.run();
        park.run();
    }

    private static void accept() throws Exception {
        try (ServerSocketChannel server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            server.socket().setSoTimeout((int) MILLIS);
            server.socket().accept();
            throw new AssertionError("someone connected");
        } catch (SocketTimeoutException expected) {
            return;
        }
    }
}
