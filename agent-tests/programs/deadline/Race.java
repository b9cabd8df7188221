package programs.deadline;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Calls that end by themselves at about the moment that their deadline does, each under locks. Prints any faults. */
public final class Race {
    private static final int THREADS = 32;
    private static final int LONGEST_NANOS = 4_000_000;
    private static final int KINDS = 16;
    private static final Map<String, AtomicInteger> OUTCOMES = new ConcurrentHashMap<>();
    private static final BlockingQueue<String> EMPTY = new LinkedBlockingQueue<>();
    private static final ReentrantLock SHARED = new ReentrantLock();

    private final ReentrantLock outer = new ReentrantLock();
    private final ReentrantLock inner = new ReentrantLock();
    private final Object monitor = new Object();
    private int entered;
    private int cleanedUp;

    private Race() {}

    public static void main(String[] args) throws Exception {
        ThreadFactory factory = Calls.threads(args[0]);
        List<Thread> threads = new ArrayList<>();
        for (int seed = 0; seed < THREADS; seed++) {
            Random random = new Random(seed);
            threads.add(factory.newThread(() -> new Race().run(random, Integer.parseInt(args[1]) / THREADS)));
            threads.get(seed).start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        new TreeMap<>(OUTCOMES).forEach((outcome, count) -> System.out.println(outcome + " " + count));
    }

    private void run(Random random, int calls) {
        for (int call = 0; call < calls; call++) {
            try {
                count(work(random.nextInt(KINDS), random.nextInt(LONGEST_NANOS)));
                boolean isLocked = outer.isLocked() || inner.isLocked() || SHARED.isHeldByCurrentThread();
                check(isLocked || Thread.holdsLock(monitor), "a lock was left held");
                check(entered != cleanedUp, "a finally block did not run");
                check(Thread.interrupted(), "the flag was left set");
                // Whatever is still on its way arrives here.
                LockSupport.parkNanos(random.nextInt(LONGEST_NANOS / 20));
                check(Thread.interrupted(), "an interrupt came after the call");
            } catch (Throwable escaped) {
                count("escaped: " + escaped);
            }
        }
    }

    private static void check(boolean isFaulty, String fault) {
        if (isFaulty) {
            count(fault);
        }
    }

    private static void count(String outcome) {
        OUTCOMES.computeIfAbsent(outcome, any -> new AtomicInteger()).incrementAndGet();
    }

    String work(int kind, int nanos) throws InterruptedException {
        outer.lock();
        try {
            entered++;
            if (kind == 0) {
                spin(System.nanoTime() + nanos);
            } else if (kind < 4) {
                TimeUnit.NANOSECONDS.sleep(nanos);
            } else if (kind < 8) {
                LockSupport.parkNanos(nanos);
            } else if (kind < 12) {
                EMPTY.poll(nanos, TimeUnit.NANOSECONDS);
            } else if (kind < 15) {
                contend(nanos);
            } else {
                synchronized (monitor) {
                    TimeUnit.NANOSECONDS.timedWait(monitor, nanos);
                }
            }
            return "real";
        } finally {
            cleanedUp++;
            outer.unlock();
        }
    }

    private void spin(long until) {
        while (System.nanoTime() - until < 0) {
            synchronized (monitor) {
                inner.lock();
                try {
                    entered++;
                } finally {
                    cleanedUp++;
                    inner.unlock();
                }
            }
        }
    }

    private static void contend(int nanos) throws InterruptedException {
        SHARED.lockInterruptibly();
        try {
            LockSupport.parkNanos(nanos / 8);
        } finally {
            SHARED.unlock();
        }
    }
}
