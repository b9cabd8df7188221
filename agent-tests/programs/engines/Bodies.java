package programs.engines;

import static java.util.Arrays.asList;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import programs.support.Probes;

/** Method bodies that an engine could disturb. */
public final class Bodies {
    private static int finallyRuns;

    private Bodies() {}

    public static void main(String[] probes) {
        Probes.run(Bodies.class, probes);
    }

    synchronized int locked() { return 0; }
    synchronized int lockedThrows() { return 0; }
    static synchronized int classLocked() { return 0; }
    static int indirect() { return 0; }

    static Object monitors() {
        Bodies lock = new Bodies();
        return asList(lock.locked(), Probes.repeat(1, lock::lockedThrows), classLocked(),
                Thread.holdsLock(lock), Thread.holdsLock(Bodies.class));
    }

    static Object callersMonitor() {
        Bodies lock = new Bodies();
        synchronized (lock) {
            return asList(lock.locked(), Thread.holdsLock(lock));
        }
    }

    static int guarded() {
        try {
            return 0;
        } finally {
            finallyRuns++;
        }
    }

    static Object finallyBlocks() {
        return asList(guarded(), finallyRuns, guarded(), finallyRuns);
    }

    static Object indirectCalls() throws Throwable {
        MethodType type = MethodType.methodType(int.class);
        return asList(Bodies.class.getDeclaredMethod("indirect").invoke(null),
                (int) MethodHandles.lookup().findStatic(Bodies.class, "indirect", type).invokeExact());
    }

    /** Both kinds of switch, a handler, and a branch between {@code new} and its constructor. */
    static String branching(int n) {
        switch (n) {
            case 1: case 2: case 3:
                return new StringBuilder(n == 1 ? "one" : "few").toString();
            default:
                break;
        }
        switch (n) {
            case 100: case 10_000:
                return "many";
            default:
                try {
                    return String.valueOf(10 / n);
                } catch (ArithmeticException e) {
                    return "none";
                }
        }
    }

    static Object branches() {
        return asList(branching(1), branching(3), branching(10_000), branching(0), branching(5), branching(-1));
    }

    static int lineNumber() { return new Throwable().getStackTrace()[0].getLineNumber(); }
    static int nextLineNumber() { return new Throwable().getStackTrace()[0].getLineNumber(); }

    static Object linesApart() {
        return nextLineNumber() - lineNumber();
    }
}
