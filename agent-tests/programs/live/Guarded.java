package programs.live;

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
    String stubborn() {
        swallowEverything();
        return "real";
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
