package mockito;

import driver.Bound;
import driver.Rounds;
import driver.Samples;
import java.util.Arrays;
import java.util.List;

/** Both libraries' samples of one quantity. */
final class Comparison {
    private final Samples earlyret = new Samples();
    private final Samples mockito = new Samples();

    static List<Library> round() {
        return Rounds.shuffled(Arrays.asList(Library.values()));
    }

    void add(Library library, double value) {
        (library == Library.MOCKITO ? mockito : earlyret).add(value);
    }

    void judge(double timesFaster, String what, String unit) {
        Bound.AT_LEAST.judge(timesFaster, what, unit, mockito, earlyret);
    }
}
