package earlyret.junit;

/** What {@link SelectionListener} tells the extension. It names no type of JUnit, as either side may be absent. */
final class Selection {
    static volatile boolean isOfSingleInvocations;

    private Selection() {}
}
