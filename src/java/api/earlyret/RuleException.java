package earlyret;

/** A rule could not be read, does not fit its method, or could not be carried out. The message is the agent's own. */
public final class RuleException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /**
     * Creates the exception.
     *
     * @param message what is wrong and, where that is known, how to mend it
     */
    public RuleException(String message) {
        super(message);
    }
}
