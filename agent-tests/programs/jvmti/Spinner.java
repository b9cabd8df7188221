package programs.jvmti;

import earlyret.ForceEarlyReturn;
import earlyret.JvmtiException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Function;
import programs.support.Real;
import programs.support.Threads;
import programs.values.Color;

/** A thread that spins in one method. The loops call nothing, so that method is always the top frame. */
public final class Spinner {
    final Thread thread;
    final Object inner = new Object();
    volatile boolean finallyRan;
    private final FutureTask<Object> result;
    private volatile boolean spinning;
    private volatile boolean released;

    public Spinner(Function<Spinner, Object> method, ThreadFactory threads) {
        result = new FutureTask<>(() -> {
            try {
                return method.apply(this);
            } catch (Real notForced) {
                return notForced;
            }
        });
        thread = threads.newThread(result);
        thread.setDaemon(true);
        thread.start();
        Threads.await(() -> spinning);
    }

    Spinner(Function<Spinner, Object> method) {
        this(method, Thread::new);
    }

    /** The JVMTI error that the action fails with, or 0. */
    static int code(Runnable action) {
        try {
            action.run();
            return 0;
        } catch (JvmtiException e) {
            return e.code();
        }
    }

    public static int codeWhileSuspended(Thread thread, Consumer<Thread> action) {
        ForceEarlyReturn.suspend(thread);
        try {
            return code(() -> action.accept(thread));
        } finally {
            ForceEarlyReturn.resume(thread);
        }
    }

    /** The method's result if the action succeeds. If not, the error, once the method has ended by itself. */
    public Object force(Consumer<Thread> action) throws Exception {
        int code = codeWhileSuspended(thread, action);
        if (code == 0) {
            return result.get();
        }
        return release() instanceof Real ? "error " + code : "error " + code + ", yet forced";
    }

    Object release() throws Exception {
        released = true;
        return result.get();
    }

    public int anInt() { do { spinning = true; } while (!released); throw new Real(); }
    boolean aBoolean() { do { spinning = true; } while (!released); throw new Real(); }
    byte aByte() { do { spinning = true; } while (!released); throw new Real(); }
    char aChar() { do { spinning = true; } while (!released); throw new Real(); }
    short aShort() { do { spinning = true; } while (!released); throw new Real(); }
    long aLong() { do { spinning = true; } while (!released); throw new Real(); }
    float aFloat() { do { spinning = true; } while (!released); throw new Real(); }
    double aDouble() { do { spinning = true; } while (!released); throw new Real(); }
    CharSequence text() { do { spinning = true; } while (!released); throw new Real(); }
    int[] anArray() { do { spinning = true; } while (!released); throw new Real(); }
    Color aColor() { do { spinning = true; } while (!released); throw new Real(); }
    private void nothing() { do { spinning = true; } while (!released); throw new Real(); }

    Object aVoid() {
        nothing();
        return "returned";
    }

    synchronized int lockedWithFinally() {
        synchronized (inner) {
            try {
                do {
                    spinning = true;
                } while (!released);
                throw new Real();
            } finally {
                finallyRan = true;
            }
        }
    }
}
