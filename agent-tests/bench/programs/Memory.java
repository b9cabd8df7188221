package programs;

import java.io.File;

/** What this process can tell of its own memory, in bytes. */
@SuppressWarnings("restricted")
final class Memory {
    static {
        System.load(new File("libmalloc_in_use.so").getAbsolutePath());
    }

    private Memory() {}

    static native long mallocInUse();

    static long liveHeap() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
