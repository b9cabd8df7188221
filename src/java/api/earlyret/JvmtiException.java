package earlyret;

/** A function of {@link ForceEarlyReturn} failed, and changed nothing. */
public final class JvmtiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The JVMTI error number. */
    private final int code;

    /**
     * Creates the exception.
     *
     * @param code the JVMTI error number
     * @param message what went wrong
     */
    public JvmtiException(int code, String message) {
        super(message);
        this.code = code;
    }

    /**
     * Tells what went wrong, in JVMTI's terms. {@link ForceEarlyReturn} lists the usual numbers.
     *
     * @return the JVMTI error number
     */
    public int code() {
        return code;
    }
}
