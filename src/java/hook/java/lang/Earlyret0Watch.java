package java.lang;

/** What the sites of one {@code earlyret watch} share. The agent's {@code Watch} has the lines. */
final class Earlyret0Watch {
    private static final long LOST = Earlyret0Natives.fieldOffset(Earlyret0Watch.class, "lost");

    final boolean asJson;
    /** While the reader is behind, calls are only counted. */
    volatile boolean isFull;
    private volatile long lost;

    private Earlyret0Watch(boolean asJson) {
        this.asJson = asJson;
    }

    void countLost() {
        Earlyret0Hook.UNSAFE.getAndAddLong(this, LOST, 1);
    }

    /** Gives the number lost so far. */
    private long resume() {
        isFull = false;
        return lost;
    }
}
