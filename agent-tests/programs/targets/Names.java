package programs.targets;

import static java.util.Arrays.asList;

import java.util.Map;
import programs.support.Probes;
import programs.targets.deep.Deep;

/** Methods to name in different ways. Each real body returns 0, false or "real". */
public final class Names {
    private static int spelling;

    private Names() {}

    public static void main(String[] probes) {
        Probes.run(Names.class, probes);
    }

    static int spelt(int which, String... unused) { return 0; }
    static int spelt(int which) { return 0; }

    /** Each call passes the next number, so that each rule can pick one call. */
    static Object bothOverloads() {
        spelling++;
        return asList(spelt(spelling, "a"), spelt(spelling));
    }

    static int entry(Map.Entry<String, String> unused) { return 0; }
    static int entry(Inner unused) { return 0; }
    static int entry(int[][] unused) { return 0; }
    static int entry() { return 0; }

    static Object entries() {
        return asList(entry((Map.Entry<String, String>) null), entry((Inner) null), entry((int[][]) null), entry());
    }

    static int all(int unused) { return 0; }
    static long all(String unused) { return 0; }

    static Object allOverloads() {
        return asList(all(1), all("a"));
    }

    static int mixed(int unused) { return 0; }
    static String mixed(String unused) { return "real"; }

    static Object mixedOverloads() {
        return asList(mixed(1), mixed("a"));
    }

    static boolean isOpen() { return false; }
    static boolean isReady() { return false; }
    static String isNamed() { return "real"; }
    static boolean thisIsNot() { return false; }

    static Object prefixed() {
        return asList(isOpen(), isReady(), isNamed(), thisIsNot());
    }

    static int shallow() { return 0; }
    static int anywhere() { return 0; }

    static Object packages() {
        return asList(shallow(), Deep.shallow(), anywhere(), Deep.anywhere());
    }

    static int gr\u00f6\u00dfe() { return 0; }

    static Object nonAscii() {
        return gr\u00f6\u00dfe();
    }

    static Object nested() {
        return asList(Inner.dollar(), Inner.dot(), Inner.Innermost.dot());
    }

    static final class Inner {
        static int dollar() { return 0; }
        static int dot() { return 0; }

        static final class Innermost {
            static int dot() { return 0; }
        }
    }
}
