package earlyret;

import java.time.Duration;

/**
 * Stubs any method by rule, be it static, final, private or the JDK's own, and frees stuck threads.
 *
 * <pre>{@code
 * try (Stub stub = EarlyReturn.force("com.acme.Flags.enabled = false")) {
 *     checkout.run();
 *     assertEquals(1, stub.fired());
 * }
 * }</pre>
 *
 * <p>Stubbing needs no JVM flag: without {@code -agentpath}, the jar loads the library that it carries and uses the
 * patch engine. Where several stubs cover a method, the oldest that fires wins.
 */
public final class EarlyReturn {
    private static final long DEFAULT_TIMEOUT_MILLIS = 10_000;

    private EarlyReturn() {}

    /**
     * Puts a rule into effect on every thread. Its class is loaded if need be, but not initialised.
     *
     * @param rule such as {@code com.acme.Users.find(long) = null when arg0 == 42}
     * @return the stub, to be closed
     * @throws RuleException if the rule cannot be read, names no method or does not fit it, or if the agent cannot
     *         be loaded
     */
    public static Stub force(String rule) {
        return stub(rule, false, null, null);
    }

    /**
     * Makes a method return one particular object, on every thread.
     *
     * @param targetAndClauses a rule without its {@code = ACTION}, such as {@code com.acme.Users.find when arg0 == 42}
     * @param value the very object to return, or null; a box for a method that returns a primitive
     * @return the stub, to be closed
     * @throws RuleException as {@link #force(String)} does, and if the method cannot return the value
     */
    public static Stub force(String targetAndClauses, Object value) {
        return stub(targetAndClauses, true, value, null);
    }

    /**
     * Like {@link #force(String)}, but only for the calling thread, so that parallel tests do not collide.
     *
     * @param rule the rule
     * @return the stub, to be closed
     * @throws RuleException as {@link #force(String)} does
     */
    public static Stub forceOnThisThread(String rule) {
        return stub(rule, false, null, Thread.currentThread());
    }

    /**
     * Like {@link #force(String, Object)}, but only for the calling thread.
     *
     * @param targetAndClauses a rule without its {@code = ACTION}
     * @param value the very object to return, or null
     * @return the stub, to be closed
     * @throws RuleException as {@link #force(String, Object)} does
     */
    public static Stub forceOnThisThread(String targetAndClauses, Object value) {
        return stub(targetAndClauses, true, value, Thread.currentThread());
    }

    /**
     * Like {@link #unstick(Thread, String, Duration)}, with a time-out of ten seconds.
     *
     * @param thread the stuck thread
     * @param rule the running method, and what it is to return or throw
     * @throws RuleException if the call was not ended
     */
    public static void unstick(Thread thread, String rule) {
        free(thread, rule, false, DEFAULT_TIMEOUT_MILLIS);
    }

    /**
     * Ends a call that is already running, and returns once it has ended. On the way, {@code finally} blocks run and
     * monitors are released. With recursion, the outermost call is the one that returns.
     *
     * <p>The JVM must have been started with {@code -agentpath:/path/to/libearlyret.so=unstick}.
     *
     * @param thread the stuck thread
     * @param rule the running method, and what it is to return or throw, such as
     *         {@code java.util.regex.Matcher.matches = false}
     * @param timeout how long to try; afterwards nothing stays armed
     * @throws RuleException if the thread is not in that method, the value does not fit, the call cannot be ended
     *         safely, or the time runs out
     * @throws IllegalArgumentException if the time-out is negative
     */
    public static void unstick(Thread thread, String rule, Duration timeout) {
        free(thread, rule, false, millis(timeout));
    }

    /**
     * Like {@link #unstick(Thread, String, Duration)}, but may skip {@code finally} blocks, and so can end a call that
     * catches everything. What those blocks would have released, such as a {@code Lock}, stays held.
     *
     * @param thread the stuck thread
     * @param rule the running method, and what it is to return or throw
     * @param timeout how long to try
     * @throws RuleException if the call was not ended
     * @throws IllegalArgumentException if the time-out is negative
     */
    public static void unstickSkippingFinally(Thread thread, String rule, Duration timeout) {
        free(thread, rule, true, millis(timeout));
    }

    private static Stub stub(String rule, boolean hasValue, Object value, Thread onlyThread) {
        Arguments.require(rule, "rule");
        Native.requireForRules();
        return new Stub(rule).forced(hasValue, value, onlyThread);
    }

    private static void free(Thread thread, String rule, boolean skipFinally, long timeoutMillis) {
        Arguments.require(thread, "thread");
        Arguments.require(rule, "rule");
        Native.requireForRules();
        Native.unstick(thread, rule, skipFinally, timeoutMillis);
    }

    private static long millis(Duration timeout) {
        Arguments.require(timeout, "timeout");
        if (timeout.isNegative()) {
            throw new IllegalArgumentException("negative timeout: " + timeout);
        }
        return timeout.getSeconds() < Long.MAX_VALUE / 1000 ? timeout.toMillis() : Long.MAX_VALUE;
    }
}
