package earlyret;

/**
 * One call of a stubbed method, as an {@link Answer} gets it and {@link Stub#recorded()} keeps it. Primitives are
 * boxed. Objects are the caller's own, not copies, so they show what has been done to them since.
 */
public interface Call {
    /**
     * Gives the object that the method was called on.
     *
     * @return it, or null for a static method or a constructor
     */
    Object self();

    /**
     * Gives one argument, as it was passed.
     *
     * @param index counted from 0
     * @return the argument
     * @throws IndexOutOfBoundsException if the method has no such parameter
     */
    Object arg(int index);

    /**
     * Gives all the arguments, as they were passed.
     *
     * @return a new array
     */
    Object[] args();

    /**
     * Gives the thread that made the call.
     *
     * @return it
     */
    Thread thread();

    /**
     * Runs the real method, past the other stubs and rules at this stub's place. The calls that it makes meet their
     * stubs as usual, its calls of itself too. An answer may do this any number of times.
     *
     * @return the method's result, null for void, or a constructor's new object
     * @throws IllegalStateException if the call was not given to an answer
     * @throws Throwable what the method throws
     */
    Object proceed() throws Throwable;

    /**
     * Like {@link #proceed()}, with other arguments.
     *
     * @param args one for each parameter
     * @return the method's result
     * @throws IllegalArgumentException if they do not fit the parameters
     * @throws Throwable what the method throws
     */
    Object proceed(Object... args) throws Throwable;

    /**
     * Tells whether the call has returned or thrown.
     *
     * @return false while it is running
     */
    boolean hasEnded();

    /**
     * Gives what the caller got.
     *
     * @return the result, or null if the method is void or threw
     * @throws IllegalStateException if the call is still running
     */
    Object result();

    /**
     * Gives what the call threw.
     *
     * @return the exception, or null if it returned
     * @throws IllegalStateException if the call is still running
     */
    Throwable thrown();
}
