package programs;

/** An argument whose field a condition reads. */
public final class Price {
    public final int cents;

    Price(int cents) {
        this.cents = cents;
    }
}
