package programs.differential;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;

/** Private fields of every kind. A rule reads a field, and its Java twin calls the method of the same name. */
public final class Node {
    private static boolean sharedFlag;
    private static short sharedSmall;
    private static int sharedCount;
    private static volatile long sharedTotal;
    private static float sharedRatio;
    private static volatile String sharedName;
    private static Node sharedNode;

    private boolean flag;
    private volatile byte tiny;
    private short small;
    private char letter;
    private int count;
    private volatile long total;
    private float ratio;
    private volatile double weight;
    private Boolean boxedFlag;
    private Character boxedLetter;
    private volatile Integer boxedCount;
    private Long boxedTotal;
    private Double boxedWeight;
    private String name;
    private Thread.State state;
    private int[] counts;
    private String[] names;
    private volatile Node next;

    Node(Samples samples) {
        fill(this, samples);
    }

    /** Gives new values to a node's fields, or to the static fields if it is null. */
    static void fill(Node node, Samples samples) {
        for (Field field : fields()) {
            if (Modifier.isStatic(field.getModifiers()) == (node == null)) {
                try {
                    field.set(node, samples.any(field.getType()));
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
    }

    /** In a fixed order, so that a seed means the same on every JDK. */
    public static Field[] fields() {
        Field[] fields = Node.class.getDeclaredFields();
        Arrays.sort(fields, Comparator.comparing(Field::getName));
        return fields;
    }

    public static boolean sharedFlag() { return sharedFlag; }
    public static short sharedSmall() { return sharedSmall; }
    public static int sharedCount() { return sharedCount; }
    public static long sharedTotal() { return sharedTotal; }
    public static float sharedRatio() { return sharedRatio; }
    public static String sharedName() { return sharedName; }
    public static Node sharedNode() { return sharedNode; }

    public boolean flag() { return flag; }
    public byte tiny() { return tiny; }
    public short small() { return small; }
    public char letter() { return letter; }
    public int count() { return count; }
    public long total() { return total; }
    public float ratio() { return ratio; }
    public double weight() { return weight; }
    public Boolean boxedFlag() { return boxedFlag; }
    public Character boxedLetter() { return boxedLetter; }
    public Integer boxedCount() { return boxedCount; }
    public Long boxedTotal() { return boxedTotal; }
    public Double boxedWeight() { return boxedWeight; }
    public String name() { return name; }
    public Thread.State state() { return state; }
    public int[] counts() { return counts; }
    public String[] names() { return names; }
    public Node next() { return next; }
}
