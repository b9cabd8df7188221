package java.lang;

/** Turns a method's packed arguments and answers into the objects that a test sees, and back. */
final class Earlyret0Signature {
    private static final int DIRECT = 4;
    private static final char REFERENCE = 'L';
    private static final char VOID = 'V';

    final boolean isInArrays;
    private final boolean hasReceiver;
    private final int count;
    private final int primitiveCount;
    private final int referenceCount;
    /** For each parameter and then the result: a descriptor's first letter, and the class of a value or of its box. */
    private final byte[] letters;
    private final Object[] classes;
    /** For each parameter, its place among those of its kind. */
    private final int[] places;

    Earlyret0Signature(boolean hasReceiver, byte[] letters, Object[] classes) {
        this.hasReceiver = hasReceiver;
        this.letters = letters;
        this.classes = classes;
        count = letters.length - 1;
        places = new int[count];
        int primitives = 0;
        int references = hasReceiver ? 1 : 0;
        for (int index = 0; index < count; index++) {
            places[index] = letters[index] == REFERENCE ? references++ : primitives++;
        }
        primitiveCount = primitives;
        referenceCount = references;
        isInArrays = primitives > DIRECT || references > DIRECT;
    }

    Object receiver(Earlyret0Arguments packed) {
        return hasReceiver ? packed.referenceAt(0) : null;
    }

    Object[] boxed(Earlyret0Arguments packed) {
        Object[] boxed = new Object[count];
        for (int index = 0; index < count; index++) {
            char letter = (char) letters[index];
            boxed[index] = letter == REFERENCE ? packed.referenceAt(places[index])
                    : box(letter, packed.primitiveAt(places[index]));
        }
        return boxed;
    }

    /** The arguments and one more value, as an exit passes them. For void, the bits take a place that no rule reads. */
    Earlyret0Arguments atExit(Earlyret0Arguments packed, boolean hasThrown, long bits, Object object) {
        long[] primitives = new long[primitiveCount + DIRECT];
        Object[] references = new Object[referenceCount + DIRECT];
        for (int place = 0; place < primitiveCount; place++) {
            primitives[place] = packed.primitiveAt(place);
        }
        for (int place = 0; place < referenceCount; place++) {
            references[place] = packed.referenceAt(place);
        }
        primitives[primitiveCount] = bits;
        references[referenceCount] = object;
        boolean overflows = hasThrown || returnLetter() == REFERENCE ? referenceCount == DIRECT
                : returnsPrimitive() && primitiveCount == DIRECT;
        return Earlyret0Arguments.of(isInArrays || overflows, primitives, references);
    }

    /** As the native {@code invoke} takes them. */
    long[] primitivesByIndex(Earlyret0Arguments packed) {
        long[] primitives = new long[count + 1];
        for (int index = 0; index < count; index++) {
            primitives[index] = letters[index] == REFERENCE ? 0 : packed.primitiveAt(places[index]);
        }
        return primitives;
    }

    Object[] referencesByIndex(Earlyret0Arguments packed) {
        Object[] references = new Object[count + 1];
        for (int index = 0; index < count; index++) {
            references[index] = letters[index] == REFERENCE ? packed.referenceAt(places[index]) : null;
        }
        return references;
    }

    /** JNI checks no argument, so this must. */
    Earlyret0Arguments packed(Object receiver, Object[] arguments) {
        if (arguments.length != count) {
            throw new IllegalArgumentException(
                    "proceed was given " + arguments.length + " argument(s), but the method takes " + count);
        }
        long[] primitives = new long[count + DIRECT];
        Object[] references = new Object[count + DIRECT];
        references[0] = receiver;
        for (int index = 0; index < count; index++) {
            Object given = arguments[index];
            Object fitted = fit(given, index);
            if (fitted == Earlyret0Call.UNKNOWN) {
                throw new IllegalArgumentException("proceed was given " + (given == null ? "null" : "a "
                        + given.getClass().getTypeName()) + " as argument " + index + ", which does not fit "
                        + (letters[index] == REFERENCE ? "" : "an unboxed ") + classAt(index).getTypeName());
            } else if (letters[index] == REFERENCE) {
                references[places[index]] = fitted;
            } else {
                primitives[places[index]] = bits((char) letters[index], fitted);
            }
        }
        return Earlyret0Arguments.of(isInArrays, primitives, references);
    }

    char returnLetter() {
        return (char) letters[count];
    }

    boolean returnsPrimitive() {
        return returnLetter() != REFERENCE && returnLetter() != VOID;
    }

    Class<?> resultClass() {
        return classAt(count);
    }

    Object fitResult(Object given) {
        return returnLetter() == VOID ? null : fit(given, count);
    }

    private Class<?> classAt(int index) {
        return (Class<?>) classes[index];
    }

    private Object fit(Object given, int index) {
        if (given == null) {
            return letters[index] == REFERENCE ? null : Earlyret0Call.UNKNOWN;
        }
        Object fitted = classAt(index).isInstance(given) ? given : Earlyret0Natives.rebox(given, classAt(index));
        return fitted == null ? Earlyret0Call.UNKNOWN : fitted;
    }

    Object resultOf(Object answer) {
        return returnsPrimitive() ? box(returnLetter(), Earlyret0Hook.asLong(answer)) : Earlyret0Hook.asObject(answer);
    }

    Object answerOf(Object result) {
        if (returnsPrimitive()) {
            return Earlyret0Lane.holding(bits(returnLetter(), result));
        }
        return result == null ? Earlyret0Hook.NOTHING : result;
    }

    static Object box(char letter, long bits) {
        switch (letter) {
            case 'Z':
                return Boolean.valueOf(bits != 0);
            case 'B':
                return Byte.valueOf((byte) bits);
            case 'S':
                return Short.valueOf((short) bits);
            case 'C':
                return Character.valueOf((char) bits);
            case 'I':
                return Integer.valueOf((int) bits);
            case 'J':
                return Long.valueOf(bits);
            case 'F':
                return Float.valueOf(Float.intBitsToFloat((int) bits));
            default:
                return Double.valueOf(Double.longBitsToDouble(bits));
        }
    }

    /** Only by each box's own getter, since the others are no intrinsics and may have a rule. */
    private static long bits(char letter, Object box) {
        switch (letter) {
            case 'Z':
                return (Boolean) box ? 1 : 0;
            case 'B':
                return (Byte) box;
            case 'S':
                return (Short) box;
            case 'C':
                return (Character) box;
            case 'I':
                return (Integer) box;
            case 'J':
                return (Long) box;
            case 'F':
                return Earlyret0Hook.bits((Float) box);
            default:
                return Earlyret0Hook.bits((Double) box);
        }
    }
}
