package speed;

import static speed.Contender.AUTO;
import static speed.Contender.BARE;
import static speed.Contender.BYTEMAN;
import static speed.Contender.BYTE_BUDDY;
import static speed.Contender.FORCE;
import static speed.Contender.UNTOUCHED;

import driver.Samples;
import driver.Table;
import java.util.EnumSet;
import java.util.function.DoubleBinaryOperator;

/** The project's speed targets, each judged if both of its sides were measured. */
final class Targets {
    private enum Bound {
        AT_MOST("at most ", "x", " / ", (first, second) -> first / second),
        AT_LEAST("at least ", "x", " / ", (first, second) -> first / second),
        ADDS_AT_MOST("at most ", " MiB", " - ", (first, second) -> first - second);

        final String words;
        final String unit;
        final String sign;
        final DoubleBinaryOperator compare;

        Bound(String words, String unit, String sign, DoubleBinaryOperator compare) {
            this.words = words;
            this.unit = unit;
            this.sign = sign;
            this.compare = compare;
        }

        /** Two contenders in one case. */
        void judge(double limit, String what, Figures figures, Contender first, Contender second) {
            judge(limit, what, figures.unit, figures.of(first), figures.of(second));
        }

        /** Default options in two cases. */
        void judge(double limit, String what, Figures first, Figures second) {
            if (first.whySkipped() != null) {
                Table.row(what, "", target(limit), "", "", "skipped: " + first.whySkipped());
            } else {
                judge(limit, what, first.unit, first.of(AUTO), second.of(AUTO));
            }
        }

        private void judge(double limit, String what, String sampleUnit, Samples first, Samples second) {
            if (first == null || second == null) {
                return;
            }
            Samples rounds = first.pairedWith(second, compare);
            boolean met = this == AT_LEAST ? rounds.median() >= limit : rounds.median() <= limit;
            boolean close = rounds.low() <= limit && limit <= rounds.high();
            Table.row(what, Table.number(first.median()) + sign + Table.number(second.median()) + " " + sampleUnit,
                    target(limit), Table.number(rounds.median()) + unit,
                    Table.number(rounds.low()) + " to " + Table.number(rounds.high()),
                    (met ? "met" : "**missed**") + (close ? ", within the noise" : ""));
        }

        private String target(double limit) {
            return words + Table.number(limit) + unit;
        }
    }

    private Targets() {}

    static void print() {
        Table.start("Targets", "Comparison", "Medians", "Target", "Measured", "95% interval", "Result");
        printCalls();
        printWholePrograms();
    }

    private static void printCalls() {
        EnumSet.range(CallRow.CONSTANT, CallRow.OPTIONAL).forEach(row -> timesByteman(100, row));
        EnumSet.range(CallRow.INT, CallRow.TWO_RULES).forEach(row -> timesByteman(10, row));
        timesByteman(1, CallRow.FROM);
        for (CallRow row : EnumSet.of(CallRow.CONSTANT, CallRow.INT)) {
            Bound.AT_MOST.judge(1, row.label + ", auto / Byte Buddy", row.nanos, AUTO, BYTE_BUDDY);
        }
        for (CallRow row : CallRow.values()) {
            if (row.plain != null) {
                Bound.AT_MOST.judge(2, row.label, row.nanos, row.plain.nanos);
            }
        }
        for (CallRow row : EnumSet.of(CallRow.CONSTANT, CallRow.DEEP)) {
            Bound.AT_MOST.judge(1.25, row.label + ", force / bare C agent", row.nanos, FORCE, BARE);
        }
    }

    private static void timesByteman(double limit, CallRow row) {
        Bound.AT_LEAST.judge(limit, row.label + ", Byteman / auto", row.nanos, BYTEMAN, AUTO);
    }

    private static void printWholePrograms() {
        Bound.AT_LEAST.judge(0.98, "Tomcat, a false `when` / untouched", Throughput.REQUESTS, AUTO, UNTOUCHED);
        for (Startup rule : Startup.values()) {
            Bound.AT_MOST.judge(1.10, "Start-up, " + rule.label + " / untouched", rule.millis, AUTO, UNTOUCHED);
            Bound.ADDS_AT_MOST.judge(3, "Peak memory, " + rule.label + " - untouched", rule.memory, AUTO, UNTOUCHED);
        }
        Bound.AT_MOST.judge(1.5, "`currentTimeMillis`, shifted / real", MovedClock.CALL_NANOS, AUTO, UNTOUCHED);
        for (MovedClock clock : MovedClock.values()) {
            Bound.AT_MOST.judge(1.5, "Start-up, `clock=" + clock.spec + "` / untouched", clock.millis, AUTO, UNTOUCHED);
        }
        Bound.AT_MOST.judge(10, "10,000 rules / 1,000", ManyRules.MANY.millis, ManyRules.FEW.millis);
        // Linear growth gives about 4, and quadratic 16.
        Bound.AT_MOST.judge(5, "40,000 `when` rules on one method / 10,000",
                RulesOnOneMethod.MANY.millis, RulesOnOneMethod.FEW.millis);
    }
}
