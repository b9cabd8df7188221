package hook;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A hook for every kind of place. It notes what it gets, and gives the answer that was set for that kind once. */
public final class Scripted {
    /** A site is the ordinal of its kind. */
    public enum Kind { ENTRY, RETURN, THROW, LINE, BEFORE, CALL_RETURN, CALL_THROW, CALL_AROUND, AROUND }

    /** An answer that assigns one variable. */
    public static final class Assignment {
        final int index;
        final int place;
        final Object value;

        public Assignment(int index, int place, Object value) {
            this.index = index;
            this.place = place;
            this.value = value;
        }
    }

    public static final Map<Kind, Object> ANSWERS = new EnumMap<>(Kind.class);
    public static final List<String> EVENTS = new ArrayList<>();

    private final Kind kind;

    private Scripted(Kind kind) {
        this.kind = kind;
    }

    public static Scripted site(long number) {
        return new Scripted(Kind.values()[(int) number]);
    }

    public Object callAssigning(long p0, long p1, long p2, long p3, Object r0, Object r1, Object r2, Object r3) {
        return call(p0, p1, p2, p3, r0, r1, r2, r3);
    }

    /** Notes the kind, the primitives and the references, without the zeros and nulls at the end of each. */
    public Object call(long p0, long p1, long p2, long p3, Object r0, Object r1, Object r2, Object r3) {
        if (kind == Kind.CALL_AROUND || kind == Kind.AROUND) {
            return null;
        }
        boolean isWide = r0 instanceof long[];
        String primitives = Arrays.toString(isWide ? (long[]) r0 : new long[] {p0, p1, p2, p3});
        String references = Arrays.toString(isWide ? (Object[]) r1 : new Object[] {r0, r1, r2, r3});
        EVENTS.add(kind + trimmed(primitives, "0") + trimmed(references, "null"));
        Object answer = ANSWERS.remove(kind);
        if (answer instanceof RuntimeException) {
            throw (RuntimeException) answer;
        }
        return answer;
    }

    public static void returned(long bits, Object call) {}

    public static void returned(Object result, Object call) {}

    public static void threw(Object thrown, Object call) {}

    private static String trimmed(String list, String filler) {
        String items = " " + list.substring(1, list.length() - 1).replace(",", "").replace("java.lang.", "");
        return items.replaceAll("( " + filler + ")+$", "").replaceAll("^ $", "");
    }

    public static boolean isArguments(Object answer) {
        return answer instanceof Assignment;
    }

    public static boolean assigned(Object answer, int index) {
        return ((Assignment) answer).index == index;
    }

    public static long primitiveAt(Object answer, int place) {
        return (Long) referenceAt(answer, place);
    }

    public static Object referenceAt(Object answer, int place) {
        if (place != ((Assignment) answer).place) {
            throw new AssertionError("asked for place " + place);
        }
        return ((Assignment) answer).value;
    }

    public static long bits(float value) {
        return (long) value;
    }

    public static long bits(double value) {
        return (long) value;
    }

    public static int asInt(Object value) {
        return (Integer) value;
    }

    public static long asLong(Object value) {
        return (Long) value;
    }

    public static Object asObject(Object value) {
        return value;
    }
}
