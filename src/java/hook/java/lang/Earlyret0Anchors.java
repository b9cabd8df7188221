package java.lang;

/** Keeps rules alive for as long as their method's class, and no longer: a ClassValue is stored in the class itself. */
final class Earlyret0Anchors extends ClassValue<Object[]> {
    private static final ClassValue<Object[]> FIRST = new Earlyret0Anchors();

    private Earlyret0Anchors() {}

    @Override
    protected Object[] computeValue(Class<?> owner) {
        return new Object[2];
    }

    /** An anchor holds a method's rules, and then the class's next anchor. */
    private static synchronized Object[] newAnchor(Class<?> owner) {
        Object[] first = FIRST.get(owner);
        Object[] anchor = {null, first[1]};
        first[1] = anchor;
        return anchor;
    }
}
