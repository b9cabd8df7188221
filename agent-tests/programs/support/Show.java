package programs.support;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Prints a value in ASCII on one line, so that its type can be told: 7, 7L, (byte) 7, int[]{7}, [7], set[7]. */
public final class Show {
    private Show() {}

    public static String value(Object value) {
        if (value instanceof Real) {
            return "real";
        } else if (value instanceof Throwable) {
            return "threw " + value;
        } else if (value instanceof Number) {
            return number((Number) value);
        } else if (value instanceof Character) {
            return "'" + ascii(value.toString()) + "'";
        } else if (value instanceof Iterable) {
            return items(value instanceof Set ? "set[" : "[", (Iterable<?>) value, "]");
        } else if (value != null && value.getClass().isArray()) {
            return items(value.getClass().getSimpleName() + "{", elements(value), "}");
        }
        return ascii(String.valueOf(value));
    }

    private static String number(Number number) {
        switch (number.getClass().getSimpleName()) {
            case "Byte":
                return "(byte) " + number;
            case "Short":
                return "(short) " + number;
            case "Long":
                return number + "L";
            case "Float":
                return number + "f";
            default:
                return number.toString();
        }
    }

    private static List<Object> elements(Object array) {
        List<Object> elements = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) {
            elements.add(Array.get(array, i));
        }
        return elements;
    }

    private static String items(String open, Iterable<?> items, String close) {
        StringJoiner joined = new StringJoiner(", ", open, close);
        for (Object item : items) {
            joined.add(value(item));
        }
        return joined.toString();
    }

    /** Any other character becomes its hexadecimal UTF-16 unit in angle brackets. */
    private static String ascii(String text) {
        StringBuilder shown = new StringBuilder();
        for (char c : text.toCharArray()) {
            if (c >= ' ' && c <= '~') {
                shown.append(c);
            } else {
                shown.append('<').append(Integer.toHexString(c)).append('>');
            }
        }
        return shown.toString();
    }
}
