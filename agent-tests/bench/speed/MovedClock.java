package speed;

import driver.Child;
import driver.Setup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import programs.ClockCalls;

/** A program that reads the clock once, and the cost of each further reading. */
enum MovedClock {
    SHIFTED("+30d"),
    SET("2131-01-01T00:00:00Z"),
    /** The JDK's table of zones has to be loaded for this one. */
    LOCAL("2131-01-01");

    static final Figures CALL_NANOS = new Figures("ns");

    private static final int START_ROUNDS = 50;
    private static final int CALL_ROUNDS = 7;

    final Figures millis = new Figures("ms");
    final String spec;

    MovedClock(String spec) {
        this.spec = spec;
    }

    static void measure(Schedule schedule) throws IOException, InterruptedException {
        for (MovedClock clock : values()) {
            for (int round = 0; round < schedule.rounds(START_ROUNDS); round++) {
                for (Contender contender : schedule.round(Contender.UNTOUCHED, Contender.AUTO)) {
                    try (Child jvm = clock.start(contender)) {
                        finish(jvm, contender);
                        clock.millis.add(contender, jvm.millis());
                    }
                }
            }
        }
        for (int round = 0; round < schedule.rounds(CALL_ROUNDS); round++) {
            for (Contender contender : schedule.round(Contender.UNTOUCHED, Contender.AUTO)) {
                try (Child jvm = SHIFTED.start(contender, "repeat")) {
                    CALL_NANOS.add(contender, Double.parseDouble(finish(jvm, contender).get(1)));
                }
            }
        }
    }

    private Child start(Contender contender, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        Collections.addAll(command, Setup.JAVA, "-Duser.timezone=Europe/Berlin");
        if (contender.isEarlyret()) {
            command.add(contender.agentFlag("clock=" + spec, false));
        }
        Collections.addAll(command, "-cp", "classes", ClockCalls.class.getName());
        Collections.addAll(command, arguments);
        return new Child(command);
    }

    private static List<String> finish(Child jvm, Contender contender) throws IOException, InterruptedException {
        List<String> output = jvm.finish();
        boolean isMoved = Long.parseLong(output.get(0)) > System.currentTimeMillis() + TimeUnit.DAYS.toMillis(1);
        jvm.check(isMoved == contender.isEarlyret(), "read the time as " + output.get(0));
        return output;
    }
}
