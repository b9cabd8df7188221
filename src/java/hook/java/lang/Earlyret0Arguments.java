package java.lang;

/** A call's arguments, packed as it passed them. As a rule's answer, they are what the call is to go on with. */
final class Earlyret0Arguments {
    private static final int LAST_BIT = 63;

    long a, b, c, d;
    Object p, q, r, s;
    boolean isInArrays;
    /** A bit for each parameter. The last stands for all that follow it too. */
    long assigned;

    /** Each array has at least four elements. */
    static Earlyret0Arguments of(boolean isInArrays, long[] primitives, Object[] references) {
        Earlyret0Arguments packed = new Earlyret0Arguments();
        packed.isInArrays = isInArrays;
        packed.a = primitives[0];
        packed.b = primitives[1];
        packed.c = primitives[2];
        packed.d = primitives[3];
        packed.p = isInArrays ? primitives : references[0];
        packed.q = isInArrays ? references : references[1];
        packed.r = references[2];
        packed.s = references[3];
        return packed;
    }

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
