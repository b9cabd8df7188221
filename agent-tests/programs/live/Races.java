package programs.live;

import earlyret.EarlyReturn;
import earlyret.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Unsticks calls that are about to end by themselves, and prints each kind of fault. The arguments are the workers'
 * name, how many calls to free, and the methods to free them from.
 */
public final class Races {
    private static final int WORKERS = 4;
    private static final int UNSTICKERS = 3;

    private final Map<String, Integer> faults = new ConcurrentSkipListMap<>();
    private final AtomicReferenceArray<Thread> workers = new AtomicReferenceArray<>(WORKERS);
    private final AtomicInteger reported = new AtomicInteger();
    private final AtomicInteger received = new AtomicInteger();
    private final ReentrantLock lock = new ReentrantLock();
    private final BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
    private final String name;
    private final String method;
    /** It follows how long an unstick takes, so that on any machine about half of the calls end first. */
    private volatile int longestMicros = 10_000;
    private volatile boolean isOver;

    private Races(String name, String method) {
        this.name = name;
        this.method = method;
    }

    public static void main(String[] arguments) throws InterruptedException {
        for (int i = 2; i < arguments.length; i++) {
            System.out.println(arguments[i] + " " + new Races(arguments[0], arguments[i]).run(arguments[1]));
        }
    }

    private Map<String, Integer> run(String calls) throws InterruptedException {
        List<Thread> serving = new ArrayList<>();
        List<Thread> unsticking = new ArrayList<>();
        for (int i = 0; i < WORKERS; i++) {
            int slot = i;
            workers.set(slot, Worker.started(name, () -> {}));
            serving.add(Worker.started(name, () -> serve(slot)));
        }
        for (int i = 0; i < UNSTICKERS; i++) {
            unsticking.add(Worker.started("unsticker", () -> unstickAtRandom(Integer.parseInt(calls))));
        }
        for (Thread thread : unsticking) {
            thread.join();
        }
        isOver = true;
        for (Thread thread : serving) {
            thread.join();
        }
        if (reported.get() != received.get()) {
            fault(reported + " were reported freed, and " + received + " got the value");
        }
        return faults;
    }

    private void serve(int slot) {
        while (!isOver) {
            if (!method.equals("lastAct")) {
                call(slot);
                continue;
            }
            try {
                Worker.started(name, () -> call(slot)).join();
            } catch (InterruptedException stray) {
                fault("a bystander was interrupted");
            }
        }
    }

    private void call(int slot) {
        workers.set(slot, Thread.currentThread());
        try {
            if (method.equals("waits") ? waits() : method.equals("parks") ? parks() : lastAct()) {
                received.incrementAndGet();
            }
        } catch (Throwable thrown) {
            fault("escaped: " + thrown);
        }
        if (Thread.interrupted()) {
            fault("the interrupt flag is set");
        }
        if (lock.isHeldByCurrentThread()) {
            fault("the lock is held");
            lock.unlock();
        }
    }

    private void unstickAtRandom(int calls) {
        while (reported.get() < calls) {
            try {
                EarlyReturn.unstick(workers.get(random(WORKERS)), "programs.live.Races." + method + " = true");
                reported.incrementAndGet();
                longestMicros -= longestMicros / 10;
            } catch (RuleException refusal) {
                if (!refusal.getMessage().matches("no thread .*|.*(is not alive|by itself first|another unstick.*)")) {
                    fault(refusal.getMessage());
                }
                longestMicros += refusal.getMessage().contains("by itself") ? longestMicros / 10 + 1 : 0;
                LockSupport.parkNanos(1_000_000);
            }
        }
    }

    private boolean waits() throws InterruptedException {
        for (long end = System.nanoTime() + random(longestMicros) * 1000L; System.nanoTime() - end < 0; ) {
            Thread.sleep(random(3));
            lock.lockInterruptibly();
            try {
                LockSupport.parkNanos(random(200_000));
            } finally {
                lock.unlock();
            }
            queue.offer("item", random(500), TimeUnit.MICROSECONDS);
            queue.poll(random(500), TimeUnit.MICROSECONDS);
        }
        return false;
    }

    private boolean parks() {
        LockSupport.parkNanos(random(longestMicros) * 1000L);
        return false;
    }

    /** Its thread dies straight after it. */
    private boolean lastAct() {
        return parks();
    }

    private void fault(String what) {
        faults.merge(what, 1, Integer::sum);
    }

    private static int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }
}
