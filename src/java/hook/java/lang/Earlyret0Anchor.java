package java.lang;

/** Keeps one method's rules alive for as long as its class, and no longer. */
final class Earlyret0Anchor {
    Earlyret0Hook rules;
    long version;
    private Earlyret0Anchor next;

    Earlyret0Anchor() {}

    private static Earlyret0Anchor of(Class<?> owner) {
        Earlyret0Anchor first = ByClass.ANCHORS.get(owner);
        Earlyret0Anchor anchor = new Earlyret0Anchor();
        synchronized (first) {
            anchor.next = first.next;
            first.next = anchor;
        }
        return anchor;
    }

    /** A ClassValue is stored in the class itself. */
    static final class ByClass extends ClassValue<Earlyret0Anchor> {
        static final ByClass ANCHORS = new ByClass();

        @Override
        protected Earlyret0Anchor computeValue(Class<?> owner) {
            return new Earlyret0Anchor();
        }
    }
}
