package programs;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/** What this process can tell of its own memory, in bytes. */
@SuppressWarnings("restricted")
public final class Memory {
    static {
        System.load(new File("libmalloc_in_use.so").getAbsolutePath());
    }

    private Memory() {}

    public static native long mallocInUse();

    /** As the collector left it: the present usage includes whole buffers that threads have taken since. */
    public static long liveHeap() {
        List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans();
        System.gc();
        long live = 0;
        for (MemoryPoolMXBean pool : pools) {
            live += pool.getType() == MemoryType.HEAP ? pool.getCollectionUsage().getUsed() : 0;
        }
        return live;
    }
}
