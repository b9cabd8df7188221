package earlyret;

import java.time.Duration;

/**
 * Stubs any method, be it static, final, private or the JDK's own, and frees stuck threads.
 *
 * <pre>{@code
 * try (Stub stub = EarlyReturn.onMethod(() -> Users.find(0)).returns(bob)) {
 *     checkout.run();
 *     assertEquals(42L, stub.recorded().get(0).arg(0));
 * }
 * }</pre>
 *
 * <p>Stubbing needs no JVM flag: without {@code -agentpath}, the jar loads the library that it carries and uses the
 * patch engine. The stubs of {@code on} and {@code onMethod} are tried first, from the newest to the oldest. Then come
 * the rules of {@code force}, from the oldest to the newest. The first that fires wins.
 */
public final class EarlyReturn {
    private static final long DEFAULT_TIMEOUT_MILLIS = 10_000;

    private EarlyReturn() {}

    /**
     * Begins a stub on the methods that a target names, and on their overrides.
     *
     * @param target such as {@code com.acme.Users.find(long)} or {@code new com.acme.Smtp}; clauses such as
     *         {@code every 2} may follow
     * @return the stubbing, which says what the stub is to do
     * @throws RuleException if the agent cannot be loaded
     */
    public static Stubbing on(String target) {
        Arguments.require(target, "target");
        Native.requireForRules();
        return new Stubbing(target, Thread.currentThread().getContextClassLoader(), false);
    }

    /**
     * Like {@link #on(String)}, for a method that a class declares or inherits.
     *
     * @param owner the class
     * @param method the method's name
     * @param parameters its parameters' types; none stands for the method without parameters if there is one, and
     *         otherwise for every overload
     * @return the stubbing
     * @throws RuleException if the agent cannot be loaded
     */
    public static Stubbing on(Class<?> owner, String method, Class<?>... parameters) {
        Arguments.require(owner, "owner");
        Arguments.require(method, "method");
        Arguments.require(parameters, "parameters");
        if (owner.isArray() || owner.isPrimitive()) {
            throw new IllegalArgumentException(owner.getTypeName() + " has no methods of its own to stub");
        }
        for (Class<?> parameter : parameters) {
            Arguments.require(parameter, "a parameter's type");
        }
        Native.requireForRules();
        return new Stubbing(Native.targetIn(owner, method, parameters), owner.getClassLoader(), true);
    }

    /**
     * Like {@link #on(String)}, for the method or constructor that a lambda calls, so that the compiler checks its name
     * and renaming follows it. The lambda is never run. Its receiver and arguments only pick the overload: to choose
     * calls, use {@link Stubbing#onInstance} and {@link Stubbing#when}.
     *
     * @param sample such as {@code () -> Shop.price(0)} or {@code Shop::open}; the call that would run last counts
     * @return the stubbing
     * @throws RuleException if the lambda has no call or several that are statements of their own, or if the agent
     *         cannot be loaded
     */
    public static Stubbing onMethod(SampleCall sample) {
        Arguments.require(sample, "sample");
        Native.requireForRules();
        return new Stubbing(Native.targetOfSample(sample.getClass()), sample.getClass().getClassLoader(), true);
    }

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
     * monitors are released. With recursion, the outermost call is the one that returns. If it ends by itself first,
     * the thread's next call is left alone.
     *
     * <p>The JVM must have been started with {@code -agentpath:LIBRARY=unstick}.
     *
     * @param thread the stuck thread
     * @param rule the running method, and what it is to return or throw, such as
     *         {@code java.util.regex.Matcher.matches = false}
     * @param timeout how long to try; afterwards nothing stays armed, unless the exception says so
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
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return new Stub(rule).armed(Native.add(rule, hasValue, value, onlyThread, loader));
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
