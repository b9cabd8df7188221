package soak;

import driver.Child;
import driver.Setup;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The memory of a paused {@code BusyCallers} in KiB, split between the JVM and the agent. */
final class Footprint {
    static final String TRACKING_FLAG = "-XX:NativeMemoryTracking=summary";
    private static final Pattern MALLOCED = Pattern.compile("\\((?:malloc|arena|tracking overhead)=(\\d+)KB");
    private static final Pattern BLOCKS = Pattern.compile("\\(malloc=\\d+KB[^#)]*#(\\d+)");
    private static final Pattern INTERNAL = Pattern.compile("Internal \\(reserved=\\d+KB, committed=(\\d+)KB");
    /** glibc's size word and the average padding, which the JVM does not count. */
    private static final int OVERHEAD_BYTES_PER_BLOCK = 16;
    private static final int STEADY_BYTES = 8192;
    private static final int ATTEMPTS = 30;

    /** All that malloc has handed out and the JVM does not own. */
    final long agent;
    final long jvm;
    /** The part of the JVM's that holds what JVMTI allocates for an agent. */
    final long jvmInternal;
    final long heap;

    private Footprint(long malloced, String summary, long heap) {
        jvm = sum(MALLOCED, summary) + sum(BLOCKS, summary) * OVERHEAD_BYTES_PER_BLOCK / 1024;
        agent = malloced - jvm;
        jvmInternal = sum(INTERNAL, summary);
        this.heap = heap;
    }

    static Footprint of(LiveJvm jvm) throws IOException, InterruptedException {
        long heap = ask(jvm, "heap");
        // The JVM may still be compiling or cleaning up, so repeat until both sources describe the same moment.
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            long malloced = ask(jvm, "malloc");
            String summary = trackingSummary(jvm.pid);
            if (Math.abs(ask(jvm, "malloc") - malloced) <= STEADY_BYTES) {
                return new Footprint(malloced / 1024, summary, heap / 1024);
            }
        }
        throw jvm.program.failure("goes on allocating while paused");
    }

    private static long ask(LiveJvm jvm, String figure) throws IOException {
        return Long.parseLong(jvm.program.ask(figure, "\\d+"));
    }

    private static String trackingSummary(String pid) throws IOException, InterruptedException {
        try (Child jcmd = new Child(Arrays.asList(Setup.JCMD, pid, "VM.native_memory", "summary", "scale=KB"))) {
            return String.join("\n", jcmd.finish());
        }
    }

    private static long sum(Pattern figure, String summary) {
        long sum = 0;
        for (Matcher match = figure.matcher(summary); match.find(); ) {
            sum += Long.parseLong(match.group(1));
        }
        if (sum == 0) {
            throw new AssertionError("no " + figure + " in:\n" + summary);
        }
        return sum;
    }
}
