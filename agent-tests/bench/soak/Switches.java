package soak;

import driver.Engine;
import driver.Table;
import java.io.IOException;
import programs.Switcher;

/** Has classes move from breakpoints to prologues under calling threads; {@link Switcher} checks each move. */
final class Switches {
    /** Few enough that only a hang keeps the program silent for long. */
    private static final int TURNS_PER_COMMAND = 25;

    private Switches() {}

    static void run(int turns) throws IOException, InterruptedException {
        Table.start("Switches from breakpoint to prologue", "Cause", "Turns", "Forced calls, all counted");
        repeat("One class back and forth", "back-and-forth", turns);
        repeat("The method turns hot", "hot", turns);
        repeat("A second rule reads an argument", "second-rule", turns);
    }

    private static void repeat(String label, String command, int turns) throws IOException, InterruptedException {
        long calls = 0;
        try (LiveJvm jvm = new LiveJvm(Switcher.class, Engine.AUTO.agentFlag("log=error"))) {
            for (int left = turns; left > 0; left -= TURNS_PER_COMMAND) {
                calls += Long.parseLong(jvm.program.ask(command + " " + Math.min(left, TURNS_PER_COMMAND), "\\d+"));
            }
            jvm.finish();
        }
        Table.row(label, Table.count(turns), Table.count(calls));
    }
}
