package driver;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** Measurements of one thing, in the order of their rounds. */
public final class Samples {
    private final List<Double> values = new ArrayList<>();

    public void add(double value) {
        values.add(value);
    }

    /** Combines round with round, which cancels what the machine did to both. */
    public Samples pairedWith(Samples other, DoubleBinaryOperator combine) {
        Samples paired = new Samples();
        for (int round = 0; round < values.size(); round++) {
            paired.add(combine.applyAsDouble(values.get(round), other.values.get(round)));
        }
        return paired;
    }

    public double median() {
        return (ranked((values.size() - 1) / 2) + ranked(values.size() / 2)) / 2;
    }

    public double max() {
        return ranked(values.size() - 1);
    }

    /** The low end of the median's 95% confidence interval by the sign test; of few samples, the least. */
    public double low() {
        return ranked(outsideInterval());
    }

    public double high() {
        return ranked(values.size() - 1 - outsideInterval());
    }

    private int outsideInterval() {
        return Math.max(0, (int) ((values.size() + 1 - 1.96 * Math.sqrt(values.size())) / 2) - 1);
    }

    private double ranked(int rank) {
        return values.stream().mapToDouble(Double::doubleValue).sorted().toArray()[rank];
    }
}
