package java.lang;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;

/** A line of a watch, as text or as JSON. Whatever a value holds, it takes little room and little time. */
final class Earlyret0Text {
    private static final int MAX_CHARS = 1000;
    private static final int MAX_PARTS = 32;
    private static final int MAX_DEPTH = 4;
    /** Once an argument or a result has taken so much room, no further part of it is begun. */
    private static final int MAX_VALUE_CHARS = 2000;
    /** This bounds the work where parts are looked at and then give way to a shorter text. */
    private static final int MAX_VALUE_PARTS = 500;
    private static final String MORE = "...";
    private static final long MESSAGE = Earlyret0Natives.fieldOffset(Throwable.class, "detailMessage");

    static {
        // These initialise classes of the JDK, which a call on a full stack would leave unusable.
        Object[] samples = {true, (byte) 1, (short) 1, 'a', '\u20ac', 1, 1L, 1e-3f, 1e300 / 3, "\u0001\ud83d\ude00"};
        new Earlyret0Text(true).value(samples).value(new int[1]);
    }

    private final StringBuilder out = new StringBuilder(128);
    private final boolean asJson;
    /** The objects that are being shown, outermost first. */
    private final Object[] open = new Object[MAX_DEPTH];
    private int depth;
    private int limit;
    private int partsLeft;
    /** How many strings have been too long. */
    private int cuts;

    Earlyret0Text(boolean asJson) {
        this.asJson = asJson;
    }

    @Override
    public String toString() {
        return out.toString();
    }

    Earlyret0Text add(String punctuation) {
        out.append(punctuation);
        return this;
    }

    /** Goes before the part of a list that has this index. */
    Earlyret0Text separate(int index) {
        return index == 0 ? this : add(asJson ? "," : ", ");
    }

    /** Text that needs quotes only in JSON. */
    Earlyret0Text word(CharSequence text) {
        return escaped(text == null ? "" : text, asJson ? '"' : 0);
    }

    Earlyret0Text value(Object value) {
        limit = out.length() + MAX_VALUE_CHARS;
        partsLeft = MAX_VALUE_PARTS;
        show(value);
        return this;
    }

    private Earlyret0Text escaped(CharSequence text, int quote) {
        int length = text.length();
        int shown = Math.min(length, MAX_CHARS);
        if (quote != 0) {
            out.append((char) quote);
        }
        for (int index = 0; index < shown; index++) {
            char unit = text.charAt(index);
            int named = "\n\r\t".indexOf(unit);
            if (named >= 0) {
                out.append('\\').append("nrt".charAt(named));
            } else if (quote != 0 && (unit == quote || unit == '\\')) {
                out.append('\\').append(unit);
            } else if (index + 1 < shown && Character.isSurrogatePair(unit, text.charAt(index + 1))
                    && Character.getType(Character.codePointAt(text, index)) != Character.FORMAT) {
                out.append(unit).append(text.charAt(++index));
            } else if (isUnprintable(unit)) {
                out.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
            } else {
                out.append(unit);
            }
        }
        if (shown < length) {
            cuts++;
            out.append(MORE).append(" (").append(length).append(" chars)");
        }
        if (quote != 0) {
            out.append((char) quote);
        }
        return this;
    }

    private static boolean isUnprintable(char unit) {
        int type = Character.getType(unit);
        return type == Character.CONTROL || type == Character.FORMAT || type == Character.SURROGATE
                || type == Character.UNASSIGNED || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }

    private void show(Object value) {
        int start = out.length();
        partsLeft--;
        try {
            if (!showSimple(value)) {
                showObject(value);
            }
        } catch (RuntimeException changedMeanwhile) {
            out.setLength(start);
            word("(unreadable)");
        }
    }

    /** Each class that this names is final, or is asked only through final methods. */
    private boolean showSimple(Object value) {
        if (value == null || value instanceof Boolean || value instanceof Integer || value instanceof Long
                || value instanceof Short || value instanceof Byte) {
            out.append(value);
        } else if (value instanceof Double || value instanceof Float) {
            if (Double.isFinite(((Number) value).doubleValue())) {
                out.append(value);
            } else {
                word(value.toString());
            }
        } else if (value instanceof String || value instanceof StringBuilder) {
            escaped((CharSequence) value, '"');
        } else if (value instanceof Character) {
            escaped(value.toString(), asJson ? '"' : '\'');
        } else if (value instanceof Enum) {
            word(((Enum<?>) value).name());
        } else if (value instanceof Class) {
            word(((Class<?>) value).getName());
        } else {
            return false;
        }
        return true;
    }

    private void showObject(Object value) {
        Class<?> type = value.getClass();
        Earlyret0Shape shape = type.isArray() ? null : Earlyret0Shape.of(type);
        int kind = shape == null ? Earlyret0Shape.BY_ELEMENTS : shape.kindFor(value);
        if (value instanceof Throwable) {
            showThrowable((Throwable) value, shape);
        } else if (kind == Earlyret0Shape.BY_TEXT) {
            word(value.toString());
        } else if (isOpen(value)) {
            word("(cycle)");
        } else if (depth == MAX_DEPTH) {
            word(MORE);
        } else {
            open[depth++] = value;
            try {
                if (kind == Earlyret0Shape.BY_FIELDS) {
                    showFields(value, shape);
                } else if (kind == Earlyret0Shape.BY_CONTENTS) {
                    show(shape.field(value, 0));
                } else if (value instanceof Map) {
                    showEntries((Map<?, ?>) value);
                } else {
                    showElements(value);
                }
            } finally {
                open[--depth] = null;
            }
        }
    }

    private boolean isOpen(Object value) {
        for (int level = 0; level < depth; level++) {
            if (open[level] == value) {
                return true;
            }
        }
        return false;
    }

    private boolean hasRoomFor(int index) {
        return index < MAX_PARTS && out.length() < limit && partsLeft > 0;
    }

    private void showThrowable(Throwable thrown, Earlyret0Shape shape) {
        String name = thrown.getClass().getName();
        String message = shape.hasOwnMessage ? thrown.getMessage()
                : (String) Earlyret0Hook.UNSAFE.getReferenceVolatile(thrown, MESSAGE);
        if (message == null) {
            word(name);
            return;
        }
        // Each is escaped by itself, since joining them first would copy a message of any length.
        word(name + ": ");
        int joint = out.length();
        word(message);
        if (asJson) {
            out.delete(joint - 1, joint + 1);
        }
    }

    private void showElements(Object container) {
        Iterator<?> elements = container instanceof Collection ? ((Collection<?>) container).iterator() : null;
        int size = elements == null ? Array.getLength(container) : ((Collection<?>) container).size();
        int index = 0;
        add("[");
        for (; index < size && hasRoomFor(index); index++) {
            separate(index).show(elements == null ? Array.get(container, index) : elements.next());
        }
        if (index < size) {
            separate(index).word(MORE + " (" + size + " in all)");
        }
        add("]");
    }

    private void showEntries(Map<?, ?> map) {
        Iterator<? extends Map.Entry<?, ?>> entries = map.entrySet().iterator();
        int size = map.size();
        int index = 0;
        add("{");
        for (; index < size && hasRoomFor(index); index++) {
            Map.Entry<?, ?> entry = entries.next();
            int start = separate(index).out.length();
            show(entry.getKey());
            if (asJson && out.charAt(start) != '"') {
                String key = out.substring(start);
                out.setLength(start);
                word(key);
            }
            add(asJson ? ":" : "=").show(entry.getValue());
        }
        closeEntries(index, index, size);
    }

    private void showFields(Object value, Earlyret0Shape shape) {
        int start = out.length();
        int earlierCuts = cuts;
        if (asJson) {
            add("{\"@class\":").word(value.getClass().getName());
        } else {
            word(shape.shortName).add("{");
        }
        int before = asJson ? 1 : 0;
        int index = 0;
        for (; index < shape.names.length && hasRoomFor(index); index++) {
            separate(before + index).word(shape.names[index]).add(asJson ? ":" : "=").show(shape.field(value, index));
        }
        // Only once all of its fields have proved small.
        String text = cuts == earlierCuts && index == shape.names.length ? plainText(value, shape) : null;
        if (text != null && !asJson) {
            out.setLength(start);
            word(text);
            return;
        }
        if (text != null) {
            add(",\"@text\":").word(text);
        }
        closeEntries(before + index, index, shape.names.length);
    }

    private void closeEntries(int written, int shown, int size) {
        if (shown < size) {
            separate(written).word(MORE);
            add(asJson ? ":" : " ").word("(" + size + " in all)");
        }
        add("}");
    }

    private static String plainText(Object value, Earlyret0Shape shape) {
        try {
            return shape.hasPlainToString ? value.toString() : null;
        } catch (RuntimeException | StackOverflowError | LinkageError failed) {
            shape.hasPlainToString = false;
            return null;
        }
    }
}
