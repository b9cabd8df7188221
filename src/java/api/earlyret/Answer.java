package earlyret;

/** Code that runs in place of a method. See {@link Stubbing#answers}. */
@FunctionalInterface
public interface Answer {
    /**
     * Answers one call, on the thread that made it.
     *
     * @param call the receiver, the arguments, and the way to the real method
     * @return the method's result, which is ignored if the method is void
     * @throws Throwable anything, which reaches the method's caller as it is
     */
    Object answer(Call call) throws Throwable;
}
