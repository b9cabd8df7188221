package java.lang;

import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** How a watch can show the instances of a class without taking a lock or running code that might. */
final class Earlyret0Shape extends WeakReference<Class<?>> {
    static final int BY_FIELDS = 0;
    /** The JDK's own {@code toString} says it best. */
    static final int BY_TEXT = 1;
    /** A collection or a map whose iterator runs only the JDK's code. */
    static final int BY_ELEMENTS = 2;
    /** A wrapper, whose first field has what it wraps. */
    static final int BY_CONTENTS = 3;

    private static final String[] VALUES = {"java.math.BigInteger", "java.math.BigDecimal", "java.util.UUID",
        "java.util.Locale", "java.util.regex.Pattern", "java.io.File", "sun.nio.fs.UnixPath", "java.net.URI",
        "java.net.Inet4Address", "java.net.Inet6Address", "java.net.InetSocketAddress"};
    /** After {@code java.util.}, how the names start. */
    private static final String[] CONTAINERS = {"ArrayList", "LinkedList", "ArrayDeque", "PriorityQueue", "HashSet",
        "LinkedHashSet", "TreeSet", "RegularEnumSet", "HashMap", "LinkedHashMap", "TreeMap", "EnumMap",
        "IdentityHashMap", "Arrays$ArrayList", "ImmutableCollections$List", "ImmutableCollections$Set",
        "ImmutableCollections$Map", "Collections$Empty", "Collections$Singleton", "concurrent.ConcurrentHashMap",
        "concurrent.CopyOnWriteArrayList"};
    /** These may ask a comparator, and take a lock. */
    private static final String[] UNSAFE_VIEWS = {"TreeMap$", "concurrent.CopyOnWriteArrayList$"};
    private static final String[] WRAPPERS = {"Collections$Unmodifiable", "Collections$Synchronized"};
    /** The fields of the JDK's classes there belong to the JVM, or mean nothing to a reader. */
    private static final String[] INTERNAL = {"java.lang.", "jdk.", "sun."};
    /** The JDK's exceptions there compute their messages from fields of their own. */
    private static final String[] OWN_MESSAGES = {"java.lang.", "java.net.", "java.nio.", "java.util."};
    /** To print a number takes more than linear time. */
    private static final int MAX_BITS = 3000;

    /** Threads fill it without a lock, and a shape that gets lost is made again. */
    private static final Earlyret0Shape[] KNOWN = new Earlyret0Shape[1024];
    private static final int PROBES = 4;

    final int kind;
    /** Without its package. */
    final String shortName;
    final boolean hasOwnMessage;
    /** Of the fields that are shown, those of superclasses first. */
    final String[] names;
    private final long[] ids;
    private final char[] letters;
    boolean hasPlainToString;

    private Earlyret0Shape(Class<?> type) {
        super(type);
        String name = type.getName();
        boolean isOfJdk = type.getClassLoader() == null;
        kind = isOfJdk ? kindOf(type, name) : BY_FIELDS;
        shortName = name.substring(name.lastIndexOf('.') + 1);
        hasOwnMessage = isOfJdk && startsWithAny(name, 0, OWN_MESSAGES);
        List<Object[]> declared = new ArrayList<>();
        int count = 0;
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            Object[] fields = Earlyret0Natives.fieldsOf(owner);
            if (fields == null) {
                throw new StackOverflowError();
            }
            if (owner.getClassLoader() != null || !startsWithAny(owner.getName(), 0, INTERNAL)) {
                declared.add(0, fields);
                count += fields.length / 3;
            }
        }
        names = new String[count];
        ids = new long[count];
        letters = new char[count];
        int index = 0;
        for (Object[] fields : declared) {
            for (int part = 0; part < fields.length; index++) {
                names[index] = (String) fields[part++];
                ids[index] = (Long) fields[part++];
                letters[index] = (Character) fields[part++];
            }
        }
        hasPlainToString = !isOfJdk && Earlyret0Natives.hasPlainToString(type);
    }

    static Earlyret0Shape of(Class<?> type) {
        int first = System.identityHashCode(type) & (KNOWN.length - PROBES);
        int free = first;
        for (int slot = first; slot < first + PROBES; slot++) {
            Earlyret0Shape known = KNOWN[slot];
            Class<?> other = known == null ? null : known.get();
            if (other == type) {
                return known;
            }
            free = other == null ? slot : free;
        }
        return KNOWN[free] = new Earlyret0Shape(type);
    }

    private static int kindOf(Class<?> type, String name) {
        final String util = "java.util.";
        final String time = "java.time.";
        if (name.startsWith(util) && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))) {
            int own = util.length();
            boolean canIterate = startsWithAny(name, own, CONTAINERS) && !startsWithAny(name, own, UNSAFE_VIEWS);
            return canIterate ? BY_ELEMENTS : startsWithAny(name, own, WRAPPERS) ? BY_CONTENTS : BY_FIELDS;
        }
        boolean isValue = name.startsWith(time) && name.indexOf('.', time.length()) < 0 && name.indexOf('$') < 0;
        for (String value : VALUES) {
            isValue |= name.equals(value);
        }
        return isValue ? BY_TEXT : BY_FIELDS;
    }

    private static boolean startsWithAny(String name, int offset, String[] prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix, offset)) {
                return true;
            }
        }
        return false;
    }

    /** The kind, unless this one instance is not safe to show that way. */
    int kindFor(Object instance) {
        // A TreeSet may stand on such a view.
        Object whole = instance.getClass() == TreeSet.class ? field(instance, 0) : null;
        Object number = kind != BY_TEXT ? null
                : instance instanceof BigDecimal ? ((BigDecimal) instance).unscaledValue() : instance;
        boolean isHuge = number instanceof BigInteger && ((BigInteger) number).bitLength() > MAX_BITS;
        return isHuge || whole != null && whole.getClass() != TreeMap.class ? BY_FIELDS : kind;
    }

    Object field(Object instance, int index) {
        return Earlyret0Natives.fieldValue(instance, ids[index], letters[index]);
    }
}
