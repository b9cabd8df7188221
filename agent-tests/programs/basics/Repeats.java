package programs.basics;

/** Greets as many times as its argument says, and prints nothing. */
public final class Repeats {
    private Repeats() {}

    public static void main(String[] times) {
        for (int left = Integer.parseInt(times[0]); left > 0; left--) {
            Greeter.greet("ann");
        }
    }
}
