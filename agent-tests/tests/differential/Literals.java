package tests.differential;

import programs.differential.Samples;

/** Writes a value as a literal of its own type. */
final class Literals {
    private Literals() {}

    static Expression of(Object value) {
        Class<?> type = Samples.unboxed(value.getClass());
        if (value instanceof String) {
            return same(type, quote((String) value, '"'));
        } else if (value instanceof Character) {
            return same(type, quote(value.toString(), '\''));
        } else if (value instanceof Enum) {
            return same(type, type.getCanonicalName() + "." + value);
        } else if (value instanceof Float || value instanceof Double) {
            return decimal(type, (Number) value);
        }
        // Neither language has a literal for a byte or a short.
        return value instanceof Long ? same(type, value + "L")
                : same(value instanceof Boolean ? type : int.class, value.toString());
    }

    static String quote(String text, char quote) {
        StringBuilder quoted = new StringBuilder().append(quote);
        for (char c : text.toCharArray()) {
            if (c == quote || c == '\\') {
                quoted.append('\\').append(c);
            } else if (c == '\n') {
                quoted.append("\\n");
            } else {
                quoted.append(c >= ' ' && c <= '~' ? String.valueOf(c) : String.format("\\u%04x", (int) c));
            }
        }
        return quoted.append(quote).toString();
    }

    private static Expression decimal(Class<?> type, Number value) {
        if (Double.isFinite(value.doubleValue())) {
            return same(type, value + (type == float.class ? "f" : ""));
        }
        String constant = value.getClass().getSimpleName() + (Double.isNaN(value.doubleValue()) ? ".NaN"
                : value.doubleValue() > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY");
        return new Expression(type, type == float.class ? constant : value.toString(), constant);
    }

    private static Expression same(Class<?> type, String text) {
        return new Expression(type, text, text);
    }
}
