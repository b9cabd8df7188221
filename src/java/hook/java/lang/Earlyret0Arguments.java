package java.lang;

/** The answer of a rule that has assigned to arguments: the call is to go on with these, packed as it passed them. */
final class Earlyret0Arguments {
    private static final int LAST_BIT = 63;

    long a, b, c, d;
    Object p, q, r, s;
    boolean isInArrays;
    /** A bit for each parameter. The last stands for all that follow it too. */
    long assigned;

    boolean isAssigned(int index) {
        return (assigned >>> (index < LAST_BIT ? index : LAST_BIT) & 1) != 0;
    }

    long primitiveAt(int place) {
        return isInArrays ? ((long[]) p)[place] : place == 0 ? a : place == 1 ? b : place == 2 ? c : d;
    }

    Object referenceAt(int place) {
        return isInArrays ? ((Object[]) q)[place] : place == 0 ? p : place == 1 ? q : place == 2 ? r : s;
    }
}
