package java.lang;

import java.lang.ref.WeakReference;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

/**
 * The rules of one method, and the table in which its prologue or its breakpoint finds them.
 *
 * <p>These classes are in {@code java.lang} because every class loader and module can see that package. The agent
 * defines them at run time, under the next digit if another copy of the agent has taken this one, and renames what
 * they use of the JDK to suit its version. Unless the thread's lane is busy, they call only native methods and
 * intrinsics of the JDK, which no rule can take.
 *
 * <p>An answer is null to run the real method, {@link #NOTHING} for null or void, a lane that holds the bits of a
 * primitive, or else the object to return.
 */
public class Earlyret0Hook {
    public static final Object NOTHING = new Object();

    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private static final Earlyret0Hook NO_RULES = new Earlyret0Hook();

    /** Weak, since rules may refer to their method's class. That class keeps them alive. */
    private static volatile WeakReference<?>[] sites = new WeakReference<?>[64];

    Earlyret0Hook() {}

    /** Primitives come as their bits, and references with {@code this} first. Longer lists are arrays in p and q. */
    @Hidden
    public Object call(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        return null;
    }

    @ForceInline
    public static Earlyret0Hook site(long number) {
        WeakReference<?> site = sites[(int) number];
        Object rules = site == null ? null : site.get();
        return rules == null ? NO_RULES : (Earlyret0Hook) rules;
    }

    /** Makes these the site's rules, or none, unless a later version has got there first. */
    private static synchronized void publish(int number, long version, Earlyret0Hook rules, Earlyret0Anchor anchor) {
        if (version < anchor.version) {
            return;
        }
        WeakReference<?>[] table = sites;
        if (number >= table.length) {
            table = new WeakReference<?>[2 * number];
            System.arraycopy(sites, 0, table, 0, sites.length);
        }
        WeakReference<?> site = rules == null ? null : new WeakReference<>(rules);
        // Callers read the table without a lock, so all that the rules hold must be in memory first.
        UNSAFE.storeFence();
        table[number] = site;
        sites = table;
        anchor.rules = rules;
        anchor.version = version;
    }

    @ForceInline
    public static long bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    @ForceInline
    public static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    @ForceInline
    public static int asInt(Object answer) {
        return (int) asLong(answer);
    }

    @ForceInline
    public static long asLong(Object answer) {
        return ((Earlyret0Lane) answer).result;
    }

    @ForceInline
    public static float asFloat(Object answer) {
        return Float.intBitsToFloat(asInt(answer));
    }

    @ForceInline
    public static double asDouble(Object answer) {
        return Double.longBitsToDouble(asLong(answer));
    }

    @ForceInline
    public static Object asObject(Object answer) {
        return answer == NOTHING ? null : answer;
    }
}
