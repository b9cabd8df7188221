package earlyret;

/**
 * JVMTI's six {@code ForceEarlyReturn} functions, which make the top frame of a suspended thread return.
 *
 * <pre>{@code
 * ForceEarlyReturn.suspend(thread);
 * try {
 *     ForceEarlyReturn.returnInt(thread, 7);
 * } finally {
 *     ForceEarlyReturn.resume(thread);
 * }
 * }</pre>
 *
 * <p>The frame returns when the thread resumes. Its monitors are released, but its {@code finally} blocks do not run.
 * The value is checked against the frame's signature, more strictly than the JVM would. To end a call that is not the
 * top frame, use {@link EarlyReturn#unstick(Thread, String)}.
 *
 * <p>The JVM must have been started with {@code -agentpath:LIBRARY}. A failure throws
 * {@link JvmtiException}, usually with one of these codes:
 *
 * <ul>
 * <li>10: the thread is null
 * <li>13: it is not suspended
 * <li>14: it is suspended already
 * <li>15: it is not alive
 * <li>31: it has no Java frame
 * <li>32: its top frame is native, or it is a virtual thread that is not mounted
 * <li>34: the method does not return that type, or the value is out of its range
 * <li>98: a debugger or another agent holds the capability to suspend threads
 * <li>99: the JVM has not granted the agent the capability
 * <li>113: a return is pending already
 * </ul>
 */
public final class ForceEarlyReturn {
    private ForceEarlyReturn() {}

    /**
     * Suspends a thread until {@link #resume}. It keeps its locks meanwhile.
     *
     * @param thread the thread
     * @throws JvmtiException if it is not alive, or is suspended already
     */
    public static void suspend(Thread thread) {
        Native.requireForJvmti();
        Native.suspend(thread);
    }

    /**
     * Lets a suspended thread go on, and carry out any pending return.
     *
     * @param thread the thread
     * @throws JvmtiException if it is not suspended
     */
    public static void resume(Thread thread) {
        Native.requireForJvmti();
        Native.resume(thread);
    }

    /**
     * Forces a method that returns {@code int}, {@code short}, {@code char}, {@code byte} or {@code boolean}.
     *
     * @param thread a suspended thread
     * @param value within the range of the method's type; 0 or 1 for {@code boolean}
     * @throws JvmtiException if the frame cannot return that
     */
    public static void returnInt(Thread thread, int value) {
        Native.requireForJvmti();
        Native.returnInt(thread, value);
    }

    /**
     * Forces a method that returns {@code long}.
     *
     * @param thread a suspended thread
     * @param value the result
     * @throws JvmtiException if the frame cannot return that
     */
    public static void returnLong(Thread thread, long value) {
        Native.requireForJvmti();
        Native.returnLong(thread, value);
    }

    /**
     * Forces a method that returns {@code float}.
     *
     * @param thread a suspended thread
     * @param value the result
     * @throws JvmtiException if the frame cannot return that
     */
    public static void returnFloat(Thread thread, float value) {
        Native.requireForJvmti();
        Native.returnFloat(thread, value);
    }

    /**
     * Forces a method that returns {@code double}.
     *
     * @param thread a suspended thread
     * @param value the result
     * @throws JvmtiException if the frame cannot return that
     */
    public static void returnDouble(Thread thread, double value) {
        Native.requireForJvmti();
        Native.returnDouble(thread, value);
    }

    /**
     * Forces a method that returns an object or an array.
     *
     * @param thread a suspended thread
     * @param value null, or an instance of the return type as the method's own class loader sees it
     * @throws JvmtiException if the frame cannot return that
     */
    public static void returnObject(Thread thread, Object value) {
        Native.requireForJvmti();
        Native.returnObject(thread, value);
    }

    /**
     * Forces a {@code void} method.
     *
     * @param thread a suspended thread
     * @throws JvmtiException if the frame cannot return, or must return a value
     */
    public static void returnVoid(Thread thread) {
        Native.requireForJvmti();
        Native.returnVoid(thread);
    }
}
