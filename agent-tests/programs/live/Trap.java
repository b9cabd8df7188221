package programs.live;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;

/** The base of the classes whose methods get stuck. Each call gets a new instance. */
abstract class Trap {
    final ReentrantLock lock = new ReentrantLock();
    final Object monitor = new Object();
    final List<String> notes = new CopyOnWriteArrayList<>();
    volatile boolean released;

    /** Lets the call end by itself. */
    void release() throws Exception {
        released = true;
    }

    /** What the call left behind. This blocks if it left the monitor held. */
    List<String> traces() throws Exception {
        synchronized (monitor) {
            if (lock.isLocked()) {
                notes.add("lock held");
            }
            return notes;
        }
    }

    final long spinUntilReleased() {
        long turns = 0;
        while (!released) {
            turns++;
        }
        return turns;
    }
}
