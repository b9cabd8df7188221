package speed;

import driver.Samples;
import java.util.EnumMap;
import java.util.Map;

/** Each contender's samples of one quantity. */
final class Figures {
    final String unit;
    private final Map<Contender, Samples> samples = new EnumMap<>(Contender.class);
    private String whySkipped;

    Figures(String unit) {
        this.unit = unit;
    }

    void add(Contender contender, double value) {
        samples.computeIfAbsent(contender, first -> new Samples()).add(value);
    }

    /** Null if the contender was not measured. */
    Samples of(Contender contender) {
        return samples.get(contender);
    }

    void skip(String why) {
        whySkipped = why;
    }

    /** Null unless these figures were asked for and could not be measured. */
    String whySkipped() {
        return whySkipped;
    }
}
