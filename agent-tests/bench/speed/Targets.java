package speed;

import static driver.Bound.ADDS_AT_MOST;
import static driver.Bound.AT_LEAST;
import static driver.Bound.AT_MOST;
import static speed.Contender.AUTO;
import static speed.Contender.BARE;
import static speed.Contender.BYTEMAN;
import static speed.Contender.BYTE_BUDDY;
import static speed.Contender.FORCE;
import static speed.Contender.UNTOUCHED;

import driver.Bound;
import java.util.EnumSet;

/** The project's speed targets, each judged if both of its sides were measured. */
final class Targets {
    private Targets() {}

    static void print() {
        Bound.startTable("Targets");
        printCalls();
        printWholePrograms();
        Deadlines.print();
    }

    private static void printCalls() {
        EnumSet.range(CallRow.CONSTANT, CallRow.OPTIONAL).forEach(row -> timesByteman(100, row));
        EnumSet.range(CallRow.INT, CallRow.TWO_RULES).forEach(row -> timesByteman(10, row));
        timesByteman(1, CallRow.FROM);
        for (CallRow row : EnumSet.of(CallRow.CONSTANT, CallRow.INT)) {
            judge(AT_MOST, 1, row.label + ", auto / Byte Buddy", row.nanos, AUTO, BYTE_BUDDY);
        }
        for (CallRow row : CallRow.values()) {
            if (row.plain != null) {
                judge(AT_MOST, row == CallRow.WATCH ? 1.25 : 2, row.label, row.nanos, row.plain.nanos);
            }
        }
        for (CallRow row : EnumSet.of(CallRow.CONSTANT, CallRow.DEEP)) {
            judge(AT_MOST, 1.25, row.label + ", force / bare C agent", row.nanos, FORCE, BARE);
        }
    }

    private static void timesByteman(double limit, CallRow row) {
        judge(AT_LEAST, limit, row.label + ", Byteman / auto", row.nanos, BYTEMAN, AUTO);
    }

    private static void printWholePrograms() {
        judge(AT_LEAST, 0.98, "Tomcat, a false `when` / untouched", Throughput.REQUESTS, AUTO, UNTOUCHED);
        for (Startup rule : Startup.values()) {
            judge(AT_MOST, 1.10, "Start-up, " + rule.label + " / untouched", rule.millis, AUTO, UNTOUCHED);
            judge(ADDS_AT_MOST, 3, "Peak memory, " + rule.label + " - untouched", rule.memory, AUTO, UNTOUCHED);
        }
        judge(AT_MOST, 1.5, "`currentTimeMillis`, shifted / real", MovedClock.CALL_NANOS, AUTO, UNTOUCHED);
        for (MovedClock clock : MovedClock.values()) {
            judge(AT_MOST, 1.5, "Start-up, `clock=" + clock.spec + "` / untouched", clock.millis, AUTO, UNTOUCHED);
        }
        judge(AT_MOST, 10, "10,000 rules / 1,000", ManyRules.MANY.millis, ManyRules.FEW.millis);
        // Linear growth gives about 4, and quadratic 16.
        judge(AT_MOST, 5, "40,000 `when` rules on one method / 10,000",
                RulesOnOneMethod.MANY.millis, RulesOnOneMethod.FEW.millis);
    }

    /** Two contenders in one case. */
    private static void judge(
            Bound bound, double limit, String what, Figures figures, Contender first, Contender second) {
        bound.judge(limit, what, figures.unit, figures.of(first), figures.of(second));
    }

    /** Default options in two cases. */
    private static void judge(Bound bound, double limit, String what, Figures first, Figures second) {
        if (first.whySkipped() != null) {
            bound.skip(limit, what, first.whySkipped());
        } else {
            bound.judge(limit, what, first.unit, first.of(AUTO), second.of(AUTO));
        }
    }
}
