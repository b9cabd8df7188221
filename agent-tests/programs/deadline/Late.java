package programs.deadline;

import static programs.deadline.Calls.LOCK;
import static programs.deadline.Calls.MONITOR;
import static programs.deadline.Calls.note;

import java.math.BigInteger;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Calls that never end by themselves. Each has a deadline, which none of the methods that they call has. */
final class Late {
    static final long FOR_EVER = Long.MAX_VALUE / 2;

    private static long turns;
    private static long cleanUps;

    private Late() {}

    static String spins() {
        while (!Calls.isReleased) {
            turns++;
        }
        return "real";
    }

    static String emptyLoop() {
        while (true) {
            continue;
        }
    }

    static String callsALoop() {
        return "real " + Callees.churn(FOR_EVER);
    }

    static String recurses() {
        return "real " + Callees.descend(1000);
    }

    static String recursesIntoItself() {
        return Callees.depth++ < 500 ? "inner " + recursesIntoItself() : "real " + Callees.fibonacci(Callees.reset(90));
    }

    static String computesInTheJdk() {
        return "real " + BigInteger.valueOf(3).modPow(BigInteger.ONE.shiftLeft(1 << 26), Callees.MODULUS).signum();
    }

    static String sleeps() throws InterruptedException {
        Thread.sleep(FOR_EVER);
        return "real";
    }

    static String waits() throws InterruptedException {
        synchronized (MONITOR) {
            MONITOR.wait();
        }
        return "real";
    }

    static String parks() {
        while (!Calls.isReleased) {
            LockSupport.park();
        }
        return "real";
    }

    static String takes() throws InterruptedException {
        return new LinkedBlockingQueue<String>().take();
    }

    static String holdsLocks() {
        synchronized (MONITOR) {
            LOCK.lock();
            try {
                while (true) {
                    turns++;
                }
            } finally {
                cleanUps++;
                LOCK.unlock();
                note("finally");
            }
        }
    }

    static String takesALockOnEachTurn() {
        while (System.nanoTime() != FOR_EVER) {
            LOCK.lock();
            try {
                turns++;
            } finally {
                LOCK.unlock();
            }
        }
        return "real";
    }

    static String cleansUpSlowly() throws InterruptedException {
        try {
            return Callees.spinsWithCleanUp();
        } finally {
            TimeUnit.MILLISECONDS.sleep(30);
            for (int turn = 0; turn < 1_000_000; turn++) {
                cleanUps++;
            }
            try {
                Integer.parseInt("no number");
            } catch (NumberFormatException expected) {
                note("caught in finally");
            }
            note("finally");
        }
    }

    static String closesSlowly() {
        try (Callees.SlowToClose resource = new Callees.SlowToClose()) {
            turns += resource.hashCode();
        }
        return spins();
    }

    static String hasACatchAtTheEndOfFinally() throws InterruptedException {
        LOCK.lock();
        try {
            turns++;
        } finally {
            Thread.sleep(100);
            LOCK.unlock();
            try {
                note("finally");
            } catch (IllegalStateException ignored) {
                // Empty, so that the copies of this block end unlike.
            }
        }
        return spins();
    }

    static String waitsForTheFirstOfTwoLocks() {
        ReentrantLock second = new ReentrantLock();
        Callees.lockElsewhereForAWhile();
        while (!Calls.isReleased) {
            LOCK.lock();
            second.lock();
            try {
                turns++;
            } finally {
                second.unlock();
                LOCK.unlock();
            }
        }
        return "real";
    }

    static String catchesEverything() {
        while (true) {
            try {
                Thread.sleep(FOR_EVER);
            } catch (Throwable swallowed) {
                note("catch");
            } finally {
                note("finally");
            }
        }
    }

    static String calleeCatchesEverything() {
        return Callees.swallowsErrors();
    }

    static String calleeCatchesEverythingOfSleep() {
        return Callees.swallowsErrorsOfSleep();
    }

    static String calleeSleepsAgain() {
        return Callees.swallowsInterruptsOfSleep();
    }

    static String calleeTakesAgain() {
        return Callees.swallowsInterruptsOfTake();
    }

    static String calleeSetsTheFlagAgain() {
        return Callees.wrapsInterrupt();
    }

    static String hasItsOwnFlagSet() {
        Thread.currentThread().interrupt();
        while (true) {
            turns++;
        }
    }
}
