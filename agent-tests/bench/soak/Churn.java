package soak;

import driver.Engine;
import driver.Report;
import driver.Samples;
import driver.Table;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import programs.BusyCallers;
import programs.Lookup;

/** Adds and removes a rule again and again while threads call its methods, beside a rule that stays. */
final class Churn {
    private static final String LOOKUP = Lookup.class.getName();
    /** The agent remembers 256 removed rules, so its memory is flat only from then on. */
    private static final int REMEMBERED_RULES = 256;
    private static final int WARM_UP_CYCLES = 30;
    private static final long NOISE_KIB = 64;
    private static final long NOISE_BYTES_PER_CYCLE = 32;

    private final LiveJvm jvm;
    private long rounds;

    private Churn(LiveJvm jvm) {
        this.jvm = jvm;
    }

    static void startTable() {
        Table.start("Add/remove cycles under " + BusyCallers.THREADS + " calling threads", "Engine", "Cycles",
                "Median ms", "Calls counted by the standing rule", "Agent, KiB grown", "JVM's malloc, KiB grown",
                "Of that, Internal (JVMTI buffers)", "Live Java heap, KiB grown");
    }

    static void run(Engine engine, int cycles) throws IOException, InterruptedException {
        String standing = rule("guarded", BusyCallers.STANDING, BusyCallers.STANDING_KEY);
        try (LiveJvm jvm = new LiveJvm(BusyCallers.class, "-Xmx32m", Footprint.TRACKING_FLAG,
                engine.agentFlag("control", "log=error", Report.OPTION, standing))) {
            new Churn(jvm).soak(engine, cycles);
        }
    }

    private void soak(Engine engine, int cycles) throws IOException, InterruptedException {
        // First, so that the class is loaded: a rule that has been armed leaves more behind.
        cycle(WARM_UP_CYCLES);
        // With the callers paused, this takes a fraction of the time.
        for (int i = 0; i < REMEMBERED_RULES; i++) {
            jvm.control("remove", add(rule("*", BusyCallers.CHURNED_PREFIX + i, BusyCallers.CHURNED_KEY)));
        }
        Footprint before = Footprint.of(jvm);
        Samples millis = cycle(cycles);
        Footprint after = Footprint.of(jvm);
        jvm.finish();

        long calls = rounds * BusyCallers.GUARDED_CALLS_PER_ROUND;
        Report report = new Report(jvm.pid, engine);
        report.expectFirst("calls", calls);
        report.expectFirst("fired", rounds);
        long agent = after.agent - before.agent;
        long internal = after.jvmInternal - before.jvmInternal;
        long heap = after.heap - before.heap;
        Table.row(engine.id, Table.count(cycles), Table.number(millis.median()), Table.count(calls),
                Table.count(agent), Table.count(after.jvm - before.jvm), Table.count(internal), Table.count(heap));
        long allowed = NOISE_KIB + cycles * NOISE_BYTES_PER_CYCLE / 1024;
        jvm.program.check(agent <= allowed, "leaked: the agent grew by over " + allowed + " KiB");
        jvm.program.check(internal <= allowed, "leaked: JVMTI's buffers grew by over " + allowed + " KiB");
        jvm.program.check(heap <= allowed, "leaked: the live heap grew by over " + allowed + " KiB");
    }

    private Samples cycle(int cycles) throws IOException, InterruptedException {
        Samples millis = new Samples();
        jvm.program.ask("resume", "ok");
        for (int cycle = 0; cycle < cycles; cycle++) {
            long start = System.nanoTime();
            String value = BusyCallers.CHURNED_PREFIX + cycle;
            String id = add(rule("*", value, BusyCallers.CHURNED_KEY));
            jvm.program.ask("expect " + value, "ok");
            jvm.control("remove", id);
            jvm.program.ask("expect " + Lookup.REAL, "ok");
            millis.add((System.nanoTime() - start) / 1e6);
        }
        rounds = Long.parseLong(jvm.program.ask("pause", "\\d+"));
        return millis;
    }

    /** Returns the rule's id. */
    private String add(String rule) throws IOException, InterruptedException {
        String answer = jvm.control("add", rule);
        Matcher id = Pattern.compile("\\d+").matcher(answer);
        jvm.program.check(id.lookingAt(), "add printed no id first: " + answer);
        return id.group();
    }

    private static String rule(String method, String value, int key) {
        return LOOKUP + "." + method + " = \"" + value + "\" when arg0 == " + key;
    }
}
