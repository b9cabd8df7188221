package earlyret;

/** A lambda that names a method by calling it, and that is read and never run. See {@link EarlyReturn#onMethod}. */
@FunctionalInterface
public interface SampleCall {
    /**
     * Holds the call.
     *
     * @throws Throwable whatever the method declares
     */
    void call() throws Throwable;
}
