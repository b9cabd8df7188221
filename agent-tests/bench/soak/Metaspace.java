package soak;

import driver.Engine;
import driver.Table;
import java.io.IOException;
import programs.RuleCycles;

/** Adds and removes rules, beside a Java agent that retransforms the class as often: only growth beyond that fails. */
final class Metaspace {
    private static final String WHEN = "when arg0 == 1";
    /** More than the 256 removed rules that the agent remembers. */
    private static final int WARM_UP_CYCLES = 260;
    private static final int PEER_WARM_UP_TURNS = 100;
    private static final int TURNS_PER_COMMAND = 250;
    private static final long NOISE_KIB = 128;

    private final long retransformations;
    private final long grownKib;

    private Metaspace(LiveJvm jvm, String verb, String clause, int warmUp, long turns) throws IOException {
        repeat(jvm, verb, clause, warmUp);
        long before = inUse(jvm);
        retransformations = repeat(jvm, verb, clause, turns);
        grownKib = (inUse(jvm) - before) / 1024;
    }

    static void run(int cycles) throws IOException, InterruptedException {
        Table.start("Metaspace over " + Table.count(cycles) + " adds and removes", "Rule", "Retransformations",
                "KiB grown", "KiB grown by retransforming alone", "Unloads while armed");
        compare(Engine.AUTO, "", cycles);
        compare(Engine.AUTO, WHEN, cycles);
        compare(Engine.PATCH, "", cycles);
    }

    private static void compare(Engine engine, String clause, int cycles) throws IOException, InterruptedException {
        try (LiveJvm jvm = new LiveJvm(RuleCycles.class, engine.agentFlag("log=error"));
                LiveJvm peer = new LiveJvm(RuleCycles.class, "-javaagent:ToggleAgent.jar")) {
            Metaspace ours = new Metaspace(jvm, "cycle", clause, WARM_UP_CYCLES, cycles);
            Metaspace floor = new Metaspace(peer, "retransform", "", PEER_WARM_UP_TURNS, ours.retransformations);
            // A breakpoint keeps its class loaded.
            boolean prologue = engine == Engine.PATCH || !clause.isEmpty();
            if (prologue) {
                jvm.program.ask("unload " + clause, "true");
            }
            jvm.finish();
            peer.finish();
            Table.row(engine.id + (clause.isEmpty() ? ", a constant" : ", `when`"), Table.count(ours.retransformations),
                    Table.count(ours.grownKib), Table.count(floor.grownKib), prologue ? "yes" : "");
            long allowed = Math.max(0, floor.grownKib) + NOISE_KIB;
            jvm.program.check(ours.grownKib <= allowed, "leaked: metaspace grew by over " + allowed + " KiB");
        }
    }

    /** Returns the retransformations that took place. */
    private static long repeat(LiveJvm jvm, String verb, String clause, long turns) throws IOException {
        long count = 0;
        for (long left = turns; left > 0; left -= TURNS_PER_COMMAND) {
            String command = verb + " " + Math.min(left, TURNS_PER_COMMAND) + " " + clause;
            count += Long.parseLong(jvm.program.ask(command, "\\d+"));
        }
        return count;
    }

    private static long inUse(LiveJvm jvm) throws IOException {
        return Long.parseLong(jvm.program.ask("metaspace", "\\d+"));
    }
}
