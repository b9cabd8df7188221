package harness;

/** The operating system that the harness and its children run on. */
public enum Platform {
    LINUX,
    MACOS,
    WINDOWS;

    public static final Platform CURRENT = named(System.getProperty("os.name"));

    /** Skips the test on Windows. */
    public static void requireUnix(String feature) {
        if (CURRENT == WINDOWS) {
            throw new Unavailable("Windows has no " + feature);
        }
    }

    private static Platform named(String name) {
        return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : LINUX;
    }
}
