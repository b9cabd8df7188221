package earlyret.boot;

/**
 * Binds the hook's natives from a frame of the boot loader. Done from anywhere else, that makes JDK 14 and later print
 * a warning to standard output, because they are in {@code java.base}.
 */
final class Earlyret0Binder {
    private Earlyret0Binder() {}

    static boolean bind(Class<?> natives) {
        return register(natives);
    }

    private static native boolean register(Class<?> natives);
}
