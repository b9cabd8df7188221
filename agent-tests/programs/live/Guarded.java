package programs.live;

import java.util.Collections;

/** Stuck calls with handlers and locks on the way. */
final class Guarded extends Trap {
    @Sticks
    String innerFinally() {
        return "real " + holdBoth(3);
    }

    @Sticks
    String ownFinally() {
        lock.lock();
        try {
            return "real " + spinUntilReleased();
        } finally {
            lock.unlock();
            notes.add("own");
        }
    }

    @Sticks
    String ownMonitor() {
        synchronized (monitor) {
            return "real " + spinUntilReleased();
        }
    }

    @Sticks
    String ownCatch() {
        try {
            return "real " + spinUntilReleased();
        } catch (Throwable thrown) {
            return "caught " + thrown;
        }
    }

    @Sticks
    String skippable() {
        synchronized (monitor) {
            try {
                return "real " + swallowEverything();
            } finally {
                notes.add("own");
            }
        }
    }

    @Sticks
    String catchAllLoop() {
        swallowEverything();
        return "real";
    }

    /** Whatever is thrown, and at whichever loop, it is caught. */
    @Sticks
    String stubborn() {
        tryAgain();
        return "real";
    }

    @Sticks
    String ownResource() throws Exception {
        AutoCloseable note = () -> notes.add("closed");
        try (AutoCloseable resource = note) {
            return resource + " " + spinUntilReleased();
        } catch (Error | RuntimeException thrown) {
            notes.add("caught");
            return "caught";
        }
    }

    @Sticks
    @SuppressWarnings("finally")
    String ownFinallyThatReturns() {
        try {
            spinUntilReleased();
        } finally {
            notes.add("own");
            return "real";
        }
    }

    /** Reflection wraps what is thrown, and on older JDKs puts a native frame in between. */
    @Sticks
    String throughReflection() {
        try {
            return "real " + Trap.class.getDeclaredMethod("spinUntilReleased").invoke(this);
        } catch (ReflectiveOperationException wrapped) {
            notes.add("caught");
            return "caught";
        }
    }

    /** A finally block that takes more steps than any search for a safe point. */
    @Sticks
    String longFinally() {
        try {
            return "real " + spinUntilReleased();
        } finally {
            int turns = 0;
            while (turns < 60_000) {
                turns++;
            }
            notes.add("turned " + turns);
        }
    }

    @Sticks
    String stuckAgainInFinally() {
        try {
            return "real " + spinUntilReleased();
        } finally {
            spinUntilReleased();
            notes.add("own");
        }
    }

    /** The branch that guards the unlock leads backwards, and the helper has loops that must not be cut short. */
    @Sticks(in = "Guarded.lockOverAndOver")
    String guardedUnlock() {
        lockOverAndOver();
        return "real";
    }

    /** Nearly all of its time goes on the normal way through a finally block, for longer than any survey. */
    @Sticks(in = "Guarded.slowUnlock")
    String slowUnlock() {
        while (!released) {
            lock.lock();
            try {
                notes.clear();
            } finally {
                audit();
                lock.unlock();
            }
        }
        return "real";
    }

    /** The head of the loop is the first instruction of the try block. */
    @Sticks(in = "Guarded.tryAtLoopHead")
    String tryAtLoopHead() {
        do {
            try {
                lock.lock();
            } finally {
                notes.addAll(Collections.nCopies(lock.isLocked() ? 0 : 1, "finally without try"));
                lock.unlock();
            }
        } while (!released);
        return "real";
    }

    @Sticks(in = "Guarded.napPolitely", state = Thread.State.TIMED_WAITING)
    String finallyAfterAnInterrupt() {
        try {
            napPolitely();
            return "real";
        } finally {
            notes.add("interrupted " + Thread.currentThread().isInterrupted());
        }
    }

    @Sticks
    String stuckInFinally() {
        try {
            return "real";
        } finally {
            spinUntilReleased();
            notes.add("own");
        }
    }

    private void audit() {
        for (int left = 20_000; left > 0 && !released; ) {
            left--;
        }
    }

    private void napPolitely() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException woken) {
            Thread.currentThread().interrupt();
        }
    }

    private void lockOverAndOver() {
        while (!released) {
            boolean locked = lock.tryLock();
            try {
                countDown();
            } finally {
                countDown();
                if (locked) {
                    lock.unlock();
                }
            }
        }
    }

    private void countDown() {
        for (int left = 100; left > 0 && !released; ) {
            left--;
        }
    }

    private long tryAgain() {
        try {
            return spinUntilReleased();
        } catch (Throwable swallowed) {
            return tryAgain();
        }
    }

    private long holdBoth(int depth) {
        lock.lock();
        try {
            synchronized (monitor) {
                return depth == 1 ? spinUntilReleased() : holdBoth(depth - 1);
            }
        } finally {
            lock.unlock();
            notes.add("inner " + depth);
        }
    }

    private long swallowEverything() {
        while (true) {
            try {
                return spinUntilReleased();
            } catch (Throwable swallowed) {
                continue;
            }
        }
    }
}
