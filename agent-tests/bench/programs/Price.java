package programs;

/** The object that a stub builds. */
public final class Price {
    final int cents;

    public Price(int cents) {
        this.cents = cents;
    }
}
