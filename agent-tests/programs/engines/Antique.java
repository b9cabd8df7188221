package programs.engines;

/** Uses nothing that the oldest class-file format lacks, so that a test can relabel it with any version. */
public final class Antique {
    public Antique() {}

    static int sum(int last) {
        int sum = 0;
        for (int i = 1; i <= last; i++) {
            sum += i;
        }
        return sum;
    }

    synchronized String quotient(long divisor) {
        try {
            return String.valueOf(10 / divisor);
        } catch (ArithmeticException e) {
            return "none";
        }
    }

    @Override
    public String toString() {
        return sum(-1) + " " + sum(3) + " " + quotient(1) + " " + quotient(5) + " " + quotient(0);
    }
}
