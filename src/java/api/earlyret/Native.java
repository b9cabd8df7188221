package earlyret;

import java.io.IOException;

/** The agent's entry points. Under -agentpath the JVM finds them there; otherwise the jar's own copy is loaded. */
final class Native {
    private static final int VERSION = 1;
    private static final int REVISION = 2;
    /** Why the natives cannot be called, or null. */
    private static final String PROBLEM = link();

    private Native() {}

    /** For {@link EarlyReturn}. */
    static void requireForRules() {
        if (PROBLEM != null) {
            throw new RuleException(PROBLEM);
        }
    }

    /** For {@link ForceEarlyReturn}. */
    static void requireForJvmti() {
        final int mustPossessCapability = 99;
        if (PROBLEM != null) {
            throw new JvmtiException(mustPossessCapability, PROBLEM);
        }
    }

    private static String link() {
        try {
            int found = versionOnceLoaded();
            if (found == VERSION && revisionOfAgent() >= REVISION) {
                return null;
            }
            return "this earlyret.jar needs version " + VERSION + "." + REVISION + " of the agent's interface, but the"
                    + " agent has version " + found + "." + revisionOfAgent() + "; give -agentpath the library of the"
                    + " jar's own release";
        } catch (CarriedLibrary.NotCarried missing) {
            return missing.getMessage();
        } catch (IOException | RuntimeException | UnsatisfiedLinkError failure) {
            return "cannot load the library that earlyret.jar carries (" + failure + "); set java.io.tmpdir to a"
                    + " directory that is writable and not mounted noexec, or start the JVM with"
                    + " -agentpath:LIBRARY, which `earlyret path` prints";
        }
    }

    private static int versionOnceLoaded() throws IOException {
        try {
            return version();
        } catch (UnsatisfiedLinkError noAgent) {
            CarriedLibrary.load();
            return version();
        }
    }

    private static int revisionOfAgent() {
        try {
            return revision();
        } catch (UnsatisfiedLinkError firstRelease) {
            return 1;
        }
    }

    static native int version();

    static native int revision();

    /** With {@code hasValue}, the rule has no action and returns {@code value}. A null thread means every thread. */
    static native long add(String rule, boolean hasValue, Object value, Thread onlyThread, ClassLoader contextLoader);

    static native long addForTest(String rule, long test, boolean ownThreadsOnly, ClassLoader contextLoader);

    /** {@code times} is 0 for no limit, and the caller, the instance and the thread may be null. */
    static native long addStub(String target, String[] conditions, long times, String caller, int action,
            Object[] values, Object instance, Thread onlyThread, RecordedCalls calls, ClassLoader loader,
            boolean isForOneLoader);

    static native String targetIn(Class<?> owner, String method, Class<?>[] parameters);

    static native String targetOfSample(Class<?> sample);

    static native String text(long id);

    static native void enterTest(long test, long entry);

    static native void leaveTest(long entry);

    static native long calls(long id);

    static native long fired(long id);

    /** Null once the rule has fired. */
    static native String whyNeverFired(long id);

    /** Null if the rule has not failed. */
    static native Throwable error(long id);

    /** Disarms the rule, which stays readable until it is released. */
    static native void remove(long id);

    static native void release(long id);

    /** Gives 1 if it is frozen, the milliseconds and the nanoseconds. */
    static native long[] readClock(String spec);

    static native void overrideClock(boolean isFrozen, long millis, int nanos);

    static native void restoreClock();

    static native long realMillis();

    static native void unstick(Thread thread, String rule, boolean skipFinally, long timeoutMillis);

    static native void suspend(Thread thread);

    static native void resume(Thread thread);

    static native void returnInt(Thread thread, int value);

    static native void returnLong(Thread thread, long value);

    static native void returnFloat(Thread thread, float value);

    static native void returnDouble(Thread thread, double value);

    static native void returnObject(Thread thread, Object value);

    static native void returnVoid(Thread thread);
}
