package programs.targets.deep;

/** One package further down, where {@code *} does not reach. */
public final class Deep {
    private Deep() {}

    public static int shallow() { return 0; }
    public static int anywhere() { return 0; }
}
