package java.lang;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import jdk.internal.vm.annotation.ForceInline;

/** The operators of the rule language that no few instructions can do. Rules call them with their lane busy. */
public final class Earlyret0Operators {
    private Earlyret0Operators() {}

    /** -1, 0 or 1, or NaN for things that differ and have no order. Strings and boxes count by their value. */
    public static float order(Object left, Object right) {
        if (isNumber(left) && isNumber(right)) {
            return orderOfNumbers(number(left), number(right));
        }
        boolean isByValue = left instanceof String || left instanceof Boolean;
        return left == right || isByValue && left.equals(right) ? 0 : Float.NaN;
    }

    private static boolean isNumber(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Double || value instanceof Float
                || value instanceof Short || value instanceof Byte || value instanceof Character;
    }

    private static Number number(Object value) {
        return value instanceof Character ? Integer.valueOf((Character) value) : (Number) value;
    }

    /** With Java's numeric promotion. */
    private static float orderOfNumbers(Number left, Number right) {
        if (left instanceof Double || right instanceof Double) {
            return orderOfDecimals(left.doubleValue(), right.doubleValue());
        }
        if (left instanceof Float || right instanceof Float) {
            return orderOfDecimals(left.floatValue(), right.floatValue());
        }
        return Long.compare(left.longValue(), right.longValue());
    }

    private static float orderOfDecimals(double left, double right) {
        return left < right ? -1 : left > right ? 1 : left == right ? 0 : Float.NaN;
    }

    @ForceInline
    public static boolean isSameText(Object text, Object other) {
        return text == null ? other == null : ((String) text).equals(other);
    }

    @ForceInline
    public static boolean hasText(Object whole, Object part) {
        if (!(whole instanceof String)) {
            return false;
        }
        return part instanceof String
                ? ((String) whole).indexOf((String) part) >= 0
                : part instanceof Character && ((String) whole).indexOf((Character) part) >= 0;
    }

    @ForceInline
    public static boolean isConstant(Object value, Object enumClass, Object name) {
        return ((Class<?>) enumClass).isInstance(value) && ((Enum<?>) value).name().equals(name);
    }

    public static boolean hasConstant(Object whole, Object enumClass, Object name) {
        Object array = asArray(whole);
        for (int index = 0, length = array == null ? 0 : Array.getLength(array); index < length; index++) {
            if (isConstant(element(array, index), enumClass, name)) {
                return true;
            }
        }
        return false;
    }

    /** A collection is copied, since other threads may be changing it. */
    private static Object asArray(Object whole) {
        return whole instanceof Collection ? ((Collection<?>) whole).toArray() : whole;
    }

    public static boolean hasElement(Object whole, Object part) {
        Object array = asArray(whole);
        for (int index = 0, length = array == null ? 0 : Array.getLength(array); index < length; index++) {
            if (order(element(array, index), part) == 0) {
                return true;
            }
        }
        return false;
    }

    /** {@code Array.get} is a native call, so the commonest arrays are read here. */
    private static Object element(Object array, int index) {
        if (array instanceof Object[]) {
            return ((Object[]) array)[index];
        }
        if (array instanceof int[]) {
            return ((int[]) array)[index];
        }
        return array instanceof long[] ? (Object) ((long[]) array)[index] : Array.get(array, index);
    }

    @ForceInline
    public static boolean startsWith(Object text, Object prefix) {
        return text instanceof String && ((String) text).startsWith((String) prefix);
    }

    /** Takes time proportional to the product of the two lengths at worst. */
    public static boolean matches(Object subject, Object glob) {
        if (!(subject instanceof String)) {
            return false;
        }
        String text = (String) subject;
        String pattern = (String) glob;
        int next = 0;
        // Only the latest * ever has to take more: whatever an earlier one could take, it can too.
        int afterRun = -1;
        int untaken = 0;
        for (int at = 0; at < text.length(); ) {
            int wanted = next < pattern.length() ? pattern.charAt(next++) : -1;
            if (wanted == '*') {
                afterRun = next;
                untaken = at;
            } else if (wanted == '?') {
                at = afterCharacter(text, at);
            } else if (wanted == text.charAt(at)) {
                at++;
            } else if (afterRun >= 0) {
                next = afterRun;
                at = untaken = afterCharacter(text, untaken);
            } else {
                return false;
            }
        }
        while (next < pattern.length() && pattern.charAt(next) == '*') {
            next++;
        }
        return next == pattern.length();
    }

    private static int afterCharacter(String text, int at) {
        return at + Character.charCount(text.codePointAt(at));
    }

    public static Object addAll(Object collection, Object[] elements) {
        @SuppressWarnings("unchecked")
        Collection<Object> target = (Collection<Object>) collection;
        for (Object element : elements) {
            target.add(element);
        }
        return collection;
    }

    /** Each key comes before its value. */
    public static Object putAll(Object map, Object[] entries) {
        @SuppressWarnings("unchecked")
        Map<Object, Object> target = (Map<Object, Object>) map;
        for (int index = 0; index < entries.length; index += 2) {
            target.put(entries[index], entries[index + 1]);
        }
        return map;
    }
}
