package speed;

import static speed.Contender.BARE;
import static speed.Contender.BYTEMAN;
import static speed.Contender.FORCE;
import static speed.Contender.PATCH;
import static speed.Contender.UNTOUCHED;

import driver.Samples;
import driver.Table;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;

/** The project's speed targets, each judged if both of its sides were measured. */
final class Targets {
    private enum Bound {
        AT_MOST("at most ", "x", (first, second) -> first / second),
        AT_LEAST("at least ", "x", (first, second) -> first / second),
        ADDS_AT_MOST("at most ", " MiB", (first, second) -> first - second);

        final String words;
        final String unit;
        final DoubleBinaryOperator compare;

        Bound(String words, String unit, DoubleBinaryOperator compare) {
            this.words = words;
            this.unit = unit;
            this.compare = compare;
        }

        void judge(double limit, String what, Samples first, Samples second) {
            if (first == null || second == null) {
                return;
            }
            Samples rounds = first.pairedWith(second, compare);
            boolean met = this == AT_LEAST ? rounds.median() >= limit : rounds.median() <= limit;
            boolean close = rounds.low() <= limit && limit <= rounds.high();
            Table.row(what, words + Table.number(limit) + unit, Table.number(rounds.median()) + unit,
                    Table.number(rounds.low()) + " to " + Table.number(rounds.high()),
                    (met ? "met" : "**missed**") + (close ? ", within the noise" : ""));
        }
    }

    private Targets() {}

    static void print() {
        Table.start("Targets", "Comparison", "Target", "Measured", "95% interval", "Result");
        versus(Bound.AT_MOST, 1.15, "force: a forced call / the bare agent's", Row.CONSTANT, FORCE, BARE);
        versus(Bound.AT_MOST, 1.10, "force: start-up / a bare JVM's", Row.STARTUP, FORCE, UNTOUCHED);
        versus(Bound.ADDS_AT_MOST, 3, "force: peak memory above a bare JVM's", Row.MEMORY, FORCE, UNTOUCHED);
        versus(Bound.AT_LEAST, 100, "patch: speed-up over Byteman, constant rule", Row.CONSTANT, BYTEMAN, PATCH);
        versus(Bound.AT_LEAST, 5, "patch: speed-up over Byteman, false int condition", Row.FALSE_INT, BYTEMAN, PATCH);
        versus(Bound.AT_MOST, 1.2, "patch: a spent rule / the untouched method", Row.SPENT, PATCH, UNTOUCHED);
        Bound.AT_MOST.judge(2, "patch: a call on two threads / on one",
                Row.TWO_THREADS.of(PATCH), Row.CONSTANT.of(PATCH));
        versus(Bound.AT_MOST, 1.15, "patch: start-up / a bare JVM's", Row.STARTUP, PATCH, UNTOUCHED);
        versus(Bound.AT_MOST, 1.02, "patch: the H2 workload / a bare JVM's", Row.H2, PATCH, UNTOUCHED);
        for (Contender engine : Arrays.asList(FORCE, PATCH)) {
            Bound.AT_MOST.judge(10, engine.id + ": start-up with 10,000 rules / 1,000, all firing",
                    Row.ARMED_10000.of(engine), Row.ARMED_1000.of(engine));
            Bound.AT_MOST.judge(10, engine.id + ": start-up with 10,000 rules / 1,000, all waiting",
                    Row.WAITING_10000.of(engine), Row.WAITING_1000.of(engine));
        }
    }

    private static void versus(Bound bound, double limit, String what, Row row, Contender first, Contender second) {
        bound.judge(limit, what, row.of(first), row.of(second));
    }
}
