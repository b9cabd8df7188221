package harness;

/** Skips a test, because this machine lacks something that it needs. */
public final class Unavailable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unavailable(String reason) {
        super(reason);
    }
}
