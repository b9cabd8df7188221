package earlyret.boot;

/**
 * Binds the hook's natives from a frame of the boot loader. Done from anywhere else, that makes JDK 14 and later print
 * a warning to standard output, because the hook is in {@code java.base}.
 */
final class EarlyretHook0Binder {
    private EarlyretHook0Binder() {}

    static boolean bind(Class<?> hook) {
        return register(hook);
    }

    private static native boolean register(Class<?> hook);
}
