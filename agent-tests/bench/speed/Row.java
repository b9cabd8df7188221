package speed;

import static speed.Contender.BARE;
import static speed.Contender.BYTEMAN;
import static speed.Contender.UNTOUCHED;

import driver.Samples;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A line of the tables, which collects each contender's samples. */
enum Row {
    CONSTANT("Constant rule fires", BARE, BYTEMAN),
    FALSE_INT("False condition on an int", BYTEMAN),
    FALSE_STRING("False condition on a String"),
    OBJECT("New object returned"),
    SPENT("Spent rule", UNTOUCHED),
    TWO_THREADS("Constant rule fires, two threads"),
    STARTUP("Start-up with one rule, ms", UNTOUCHED),
    MEMORY("Peak memory with one rule, MiB"),
    ARMED_1000("1,000 rules that each fire once, ms"),
    ARMED_10000("10,000 rules that each fire once, ms"),
    WAITING_1000("1,000 rules on classes never loaded, ms"),
    WAITING_10000("10,000 rules on classes never loaded, ms"),
    H2("H2 workload under an idle agent, ms", UNTOUCHED);

    final String label;
    private final List<Contender> yardsticks;
    private final Map<Contender, Samples> samples = new EnumMap<>(Contender.class);

    /** The yardsticks are the peers that a target compares earlyret with. */
    Row(String label, Contender... yardsticks) {
        this.label = label;
        this.yardsticks = Arrays.asList(yardsticks);
    }

    /** The others sit out most rounds, which leaves the time to the comparisons that must be precise. */
    boolean needsEveryRoundOf(Contender contender) {
        return contender.isEarlyret() || yardsticks.contains(contender);
    }

    void add(Contender contender, double value) {
        samples.computeIfAbsent(contender, first -> new Samples()).add(value);
    }

    /** Null if the contender was not measured. */
    Samples of(Contender contender) {
        return samples.get(contender);
    }
}
