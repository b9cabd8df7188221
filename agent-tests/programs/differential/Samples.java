package programs.differential;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Edge values of each type. A rule's literals and a call's arguments both come from here, so they are often equal. */
public final class Samples {
    private static final Map<Class<?>, Object[]> EDGES = new HashMap<>();

    static {
        edges(boolean.class, true, false);
        edges(byte.class, (byte) 0, (byte) 1, (byte) -1, (byte) 97, Byte.MIN_VALUE, Byte.MAX_VALUE);
        edges(short.class, (short) 0, (short) 1, (short) -1, (short) 128, Short.MIN_VALUE, Short.MAX_VALUE);
        edges(char.class, '\0', '\1', 'a', 'b', '\u00e9', '\u8000', Character.MAX_VALUE);
        // 2^24 + 1 is the first integer that a float rounds, and 2^53 + 1 the first that a double does.
        edges(int.class, 0, 1, -1, 97, 128, 65_535, 1 << 24, (1 << 24) + 1, Integer.MIN_VALUE, Integer.MAX_VALUE);
        edges(long.class, 0L, 1L, -1L, (1L << 24) + 1, 1L << 31, (1L << 32) + 1, 1L << 53, (1L << 53) + 1,
                Long.MIN_VALUE, Long.MAX_VALUE);
        edges(float.class, 0f, -0f, 1f, -1f, 0.1f, 0x1p24f, 0x1p31f, 0x1p63f, Float.MIN_VALUE, Float.MAX_VALUE,
                Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY);
        edges(double.class, 0d, -0d, 1d, -1d, 0.1, 0x1p24 + 1, 0x1p53, 0x1p63, Double.MIN_VALUE, Double.MAX_VALUE,
                Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
        edges(String.class, "", "a", "b", "ab", "aab", "a.b", "A", "a\nb", "a\0", "\u00e9", "a\ud83d\ude00", "\"\\");
        EDGES.put(Thread.State.class, new Object[] {Thread.State.NEW, Thread.State.BLOCKED, Thread.State.WAITING});
    }

    private final Random random;

    public Samples(Random random) {
        this.random = random;
    }

    public static Class<?> unboxed(Class<?> type) {
        return MethodType.methodType(type).unwrap().returnType();
    }

    public static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    /** A value, never null, of a type that has literals. */
    public Object edge(Class<?> type) {
        Object[] edges = EDGES.get(unboxed(type));
        return edges[random.nextInt(edges.length)];
    }

    /** A value of any type that the generated methods take. A {@code List} holds strings. */
    public Object any(Class<?> type) {
        if (!type.isPrimitive() && random.nextInt(type == Node.class ? 3 : 6) == 0) {
            return null;
        } else if (type == Node.class) {
            return new Node(this);
        } else if (type == String.class) {
            // A copy, so that comparing by identity would be wrong.
            return new String(((String) edge(type)).toCharArray());
        } else if (type == List.class) {
            List<Object> list = new ArrayList<>();
            for (int left = random.nextInt(5); left > 0; left--) {
                list.add(any(String.class));
            }
            return list;
        } else if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), random.nextInt(5));
            for (int i = 0; i < Array.getLength(array); i++) {
                Array.set(array, i, any(type.getComponentType()));
            }
            return array;
        }
        return edge(type);
    }

    private static void edges(Class<?> type, Object... values) {
        EDGES.put(type, values);
    }
}
