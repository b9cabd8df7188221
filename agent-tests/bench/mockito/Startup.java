package mockito;

import driver.Child;
import driver.Rounds;
import java.io.IOException;
import java.util.EnumSet;
import programs.stubs.FirstStub;
import programs.stubs.Way;

/** The time from exec until the first stubbed call has returned. */
final class Startup {
    private static final int ROUNDS = 5;

    private Startup() {}

    static void measure(Rounds rounds) throws IOException, InterruptedException {
        for (Way way : EnumSet.of(Way.RETURNS, Way.PROCEEDS, Way.BY_LAMBDA)) {
            Comparison millis = new Comparison();
            for (int round = 0; round < rounds.inPlaceOf(ROUNDS); round++) {
                for (Library library : Comparison.round()) {
                    try (Child jvm = library.start(FirstStub.class, way)) {
                        millis.add(library, jvm.millisUntil("true"));
                        jvm.finish();
                    }
                }
            }
            millis.judge(3, "JVM start to the first call, " + way.label, "ms");
        }
    }
}
