package soak;

import driver.Table;
import java.io.IOException;
import java.util.EnumSet;
import programs.stubs.EarlyretStubber;
import programs.stubs.StubbedCalls;
import programs.stubs.Way;

/** From the jar alone, calls one stub very often, and then opens and closes very many. Memory must stay flat. */
public final class StubMemory {
    /** More than a stub records. */
    private static final int WARM_UP_CALLS = 20_000;
    /** More than the 256 removed rules that the agent remembers. */
    private static final int WARM_UP_STUBS = 300;
    private static final long NOISE_KIB = 64;
    /** As for any rule. The JVM keeps a few bytes for each stub whose class it has defined. */
    private static final long NOISE_BYTES_PER_STUB = 32;

    private StubMemory() {}

    public static void run(boolean brief) throws IOException, InterruptedException {
        Table.start("Memory of stubs", "Stub", "Work", "Agent, KiB grown", "JVMTI's buffers, KiB grown",
                "Live Java heap, KiB grown");
        int calls = brief ? 500_000 : 10_000_000;
        int stubs = brief ? 3_000 : 10_000;
        for (Way way : brief ? EnumSet.of(Way.RETURNS, Way.PROCEEDS) : EnumSet.range(Way.RETURNS, Way.OVERRIDABLE)) {
            try (LiveJvm jvm = new LiveJvm(StubbedCalls.class, "-Xmx64m", Footprint.TRACKING_FLAG,
                    "-Dbench.stubber=" + EarlyretStubber.class.getName(), "-Dbench.way=" + way)) {
                expectFlat(jvm, way, "calls", WARM_UP_CALLS, calls, NOISE_KIB);
                expectFlat(jvm, way, "stubs", WARM_UP_STUBS, stubs, NOISE_KIB + stubs * NOISE_BYTES_PER_STUB / 1024);
                jvm.finish();
            }
        }
    }

    private static void expectFlat(LiveJvm jvm, Way way, String work, int warmUp, int times, long allowedKib)
            throws IOException, InterruptedException {
        jvm.program.ask(work + " " + warmUp, "\\d+");
        Footprint before = Footprint.of(jvm);
        jvm.program.ask(work + " " + times, "\\d+");
        Footprint after = Footprint.of(jvm);
        long agent = after.agent - before.agent;
        long internal = after.jvmInternal - before.jvmInternal;
        long heap = after.heap - before.heap;
        Table.row(way.label, Table.count(times) + " " + work, Table.count(agent), Table.count(internal),
                Table.count(heap));
        long most = Math.max(agent, Math.max(internal, heap));
        jvm.program.check(most <= allowedKib, "leaked: memory grew by over " + allowedKib + " KiB");
    }
}
