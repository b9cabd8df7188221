package java.lang;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

/**
 * The rules of one site, and the table in which its bytecode or its breakpoint finds them.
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

    private static final int STRONG_SITES = 4096;
    /** The first sites, which go to classes that never unload. */
    private static final Earlyret0Hook[] STRONG = new Earlyret0Hook[STRONG_SITES];
    /** The others. Their rules may refer to their class, so it is that class that keeps them alive. */
    private static volatile WeakReference<?>[] weak = new WeakReference<?>[0];
    private static long[] versions = {};
    /** Null unless a call is past its deadline. */
    static volatile Earlyret0Hook lateCalls;

    /** Of a timed call. Its handler sets this itself, since on a full stack it may be unable to call anything. */
    public boolean isLeaving;

    Earlyret0Hook() {}

    /** Primitives come as their bits, and references with {@code this} first. Longer lists are arrays in p and q. */
    @Hidden
    public Object call(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        return null;
    }

    /** As {@link #call}, for code that can go on with other arguments. The next four methods read such an answer. */
    @Hidden
    public Object callAssigning(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        return call(a, b, c, d, p, q, r, s);
    }

    @ForceInline
    public static boolean isArguments(Object answer) {
        return answer instanceof Earlyret0Arguments;
    }

    @ForceInline
    public static boolean assigned(Object answer, int index) {
        return ((Earlyret0Arguments) answer).isAssigned(index);
    }

    @ForceInline
    public static long primitiveAt(Object answer, int place) {
        return ((Earlyret0Arguments) answer).primitiveAt(place);
    }

    @ForceInline
    public static Object referenceAt(Object answer, int place) {
        return ((Earlyret0Arguments) answer).referenceAt(place);
    }

    /** A watched site keeps its answer, and these three tell it how the call has ended. Void comes as 0. */
    @ForceInline
    @Hidden
    public static void returned(long bits, Object answer) {
        if (answer != null) {
            ((Earlyret0Hook) answer).end(false, bits, null);
        }
    }

    @ForceInline
    @Hidden
    public static void returned(Object result, Object answer) {
        if (answer != null) {
            ((Earlyret0Hook) answer).end(false, 0, result);
        }
    }

    @ForceInline
    @Hidden
    public static void threw(Object thrown, Object answer) {
        if (answer != null) {
            ((Earlyret0Hook) answer).end(true, 0, thrown);
        }
    }

    void end(boolean hasThrown, long bits, Object object) {}

    /** A timed method keeps its answer too. At a return, this throws if the call is to get its rule's answer. */
    @ForceInline
    @Hidden
    public static void leave(Object answer) {
        if (answer != null) {
            ((Earlyret0Hook) answer).leave();
        }
    }

    /** At the start of a catch block, this throws if the call is to get its rule's answer. */
    @ForceInline
    @Hidden
    public static void skipCatch(Object answer) {
        if (answer != null) {
            ((Earlyret0Hook) answer).skipCatch();
        }
    }

    /** Gives what a timed call returns in place of its exception, or null. */
    @ForceInline
    @Hidden
    public static Object instead(Object answer) {
        return ((Earlyret0Hook) answer).instead();
    }

    /** A place at which a late call may be ended. */
    @ForceInline
    @Hidden
    public static void checkpoint(int number) {
        Earlyret0Hook late = lateCalls;
        if (late != null) {
            late.reach(number);
        }
    }

    void leave() {}

    void skipCatch() {}

    Object instead() {
        return null;
    }

    void reach(int checkpoint) {}

    boolean unwindsWith(Object thrown) {
        return false;
    }

    /** The number is a constant, so compiled code has only one of the two ways. */
    @ForceInline
    public static Earlyret0Hook site(long number) {
        Earlyret0Hook rules;
        if (number < STRONG_SITES) {
            rules = STRONG[(int) number];
        } else {
            WeakReference<?>[] table = weak;
            int index = (int) number - STRONG_SITES;
            WeakReference<?> site = index < table.length ? table[index] : null;
            rules = site == null ? null : (Earlyret0Hook) site.get();
            if (rules == null && site != null) {
                rules = anchored((int) number);
            }
        }
        return rules == null ? NO_RULES : rules;
    }

    /** The reference is cleared if the rules have just been replaced, or if only a finalizer can reach the class. */
    private static Earlyret0Hook anchored(int number) {
        Object[] anchor = Earlyret0Natives.anchor(number);
        return anchor == null ? null : (Earlyret0Hook) anchor[0];
    }

    /**
     * For a breakpoint whose rules read no argument, where each value that crosses JNI counts. Gives the bits of a
     * result that is narrower than a long, 0 for void, or {@code Long.MIN_VALUE} to run the real method.
     */
    @Hidden
    private static long narrowAnswer(Object rules) {
        Object answer = ((Earlyret0Hook) rules).call(0, 0, 0, 0, null, null, null, null);
        return answer == null ? Long.MIN_VALUE : answer == NOTHING ? 0 : asLong(answer);
    }

    /** Makes these the site's rules, or none, unless a later version has got there first. */
    private static synchronized void publish(int number, long version, Earlyret0Hook rules, Object[] anchor) {
        if (number >= versions.length) {
            versions = Arrays.copyOf(versions, 2 * number + 1);
        }
        if (version < versions[number]) {
            return;
        }
        versions[number] = version;
        WeakReference<?> site = rules == null || anchor == null ? null : new WeakReference<>(rules);
        // Callers read the tables without a lock, so all that the rules hold must be in memory first.
        UNSAFE.storeFence();
        if (anchor == null) {
            STRONG[number] = rules;
            return;
        }
        int index = number - STRONG_SITES;
        WeakReference<?>[] table = index < weak.length ? weak : Arrays.copyOf(weak, 2 * index + 1);
        anchor[0] = rules;
        table[index] = site;
        weak = table;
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
