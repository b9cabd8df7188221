package soak;

import driver.Engine;
import driver.Setup;
import driver.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code run soak}: runs the chosen parts, and fails at the first fault. */
public final class Main {
    private static final List<String> PARTS =
            Arrays.asList("regex", "locks", "churn", "switches", "metaspace", "stubs", "drills");

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(Arrays.asList(args));
        boolean brief = words.remove("--short");
        if (!PARTS.containsAll(words)) {
            Setup.exitWithUsage("the parts are " + PARTS);
        }
        List<String> parts = words.isEmpty() ? PARTS : words;
        System.out.println(Setup.describeMachine());
        if (parts.contains("regex") || parts.contains("locks")) {
            Table.start("Unsticking", "Stuck in", "Times freed", "Median ms", "Slowest ms");
        }
        if (parts.contains("regex")) {
            Unsticking.regex(brief ? 2 : 20);
        }
        if (parts.contains("locks")) {
            Unsticking.locks(brief ? 50 : 2_000);
        }
        if (parts.contains("churn")) {
            Churn.startTable();
            for (Engine engine : Engine.values()) {
                Churn.run(engine, brief ? 60 : 5_000);
            }
        }
        if (parts.contains("switches")) {
            Switches.run(brief ? 50 : 2_000);
        }
        if (parts.contains("metaspace")) {
            Metaspace.run(brief ? 250 : 10_000);
        }
        if (parts.contains("stubs")) {
            StubMemory.run(brief);
        }
        if (parts.contains("drills") && LiveJvm.JDK < 11) {
            System.out.println("\nThe drills are left out: their Tomcat needs JDK 11.");
        } else if (parts.contains("drills")) {
            Drills.run(brief ? 200 : 100_000, brief ? 3 : 200, brief ? 12 : 1_000);
        }
        System.out.println("\nNo wrong value or count, rule left behind, leaked lock or memory, crash or hang.");
    }
}
