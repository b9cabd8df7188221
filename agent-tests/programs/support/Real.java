package programs.support;

/** Thrown by a method's real body, so that any return type can show that it was not forced. */
public final class Real extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
