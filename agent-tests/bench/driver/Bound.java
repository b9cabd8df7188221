package driver;

import java.util.function.DoubleBinaryOperator;

/** A target on two sets of samples, and the row that says whether it was met. */
public enum Bound {
    AT_MOST("at most ", "x", " / ", (first, second) -> first / second),
    AT_LEAST("at least ", "x", " / ", (first, second) -> first / second),
    ADDS_AT_MOST("at most ", " MiB", " - ", (first, second) -> first - second),
    ADDS_NANOS_AT_MOST("at most ", " ns", " - ", (first, second) -> first - second);

    private final String words;
    private final String unit;
    private final String sign;
    private final DoubleBinaryOperator compare;

    Bound(String words, String unit, String sign, DoubleBinaryOperator compare) {
        this.words = words;
        this.unit = unit;
        this.sign = sign;
        this.compare = compare;
    }

    public static void startTable(String title) {
        Table.start(title, "Comparison", "Medians", "Target", "Measured", "95% interval", "Result");
    }

    /** Prints nothing if either side is null. */
    public void judge(double limit, String what, String sampleUnit, Samples first, Samples second) {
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

    public void skip(double limit, String what, String why) {
        Table.row(what, "", target(limit), "", "", "skipped: " + why);
    }

    private String target(double limit) {
        return words + Table.number(limit) + unit;
    }
}
