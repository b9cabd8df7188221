package programs.places;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import programs.support.Probes;

/** For {@code do}, {@code continue} and {@code outermost}. Each probe is named after the method that it calls. */
public final class Effects {
    static final List<Object> SEEN = new ArrayList<>();

    private Effects() {}

    public static void main(String[] probes) {
        Probes.run(Effects.class, probes);
    }

    interface Store {
        int read();
    }

    static final class Disk implements Store {
        @Override
        public int read() {
            return 0;
        }
    }

    static final class Cache implements Store {
        private final Store store = new Disk();

        @Override
        public int read() {
            return store.read();
        }
    }

    static final class Methods {
        private int limit = 1;

        static String url(String host, int port) {
            return host + ":" + port;
        }

        static String many(int a, long b, double c, char d, boolean e, String f) {
            return a + " " + b + " " + c + " " + d + " " + e + " " + f;
        }

        int limited() {
            return limit;
        }

        static int ordered(int n) {
            return n;
        }

        static int chained(int n) {
            return n;
        }

        static int stopped(int n) {
            return n;
        }

        static int broken(int n) {
            return n;
        }

        static int query() {
            return query(0);
        }

        static int query(int n) {
            return n;
        }

        static int fetch() {
            return fetch(0);
        }

        static int fetch(int n) {
            return n;
        }

        static int depth(int n) {
            return n == 0 ? 0 : 1 + depth(n - 1);
        }

        static int levels(int n) {
            return n == 0 ? 0 : 1 + levels(n - 1);
        }

        static int halfDone(int a, int b, int c, int d, int e) {
            return a;
        }

        static int referred(int n) {
            IntUnaryOperator again = Methods::referred;
            return n == 0 ? 0 : 1 + again.applyAsInt(n - 1);
        }

        static int third() {
            return 0;
        }

        static int waits() {
            return 0;
        }
    }

    private static List<Object> seen(Object last) {
        List<Object> all = new ArrayList<>(SEEN);
        all.add(last);
        SEEN.clear();
        return all;
    }

    static Object url() {
        return Methods.url("prod.example", 80);
    }

    static Object many() {
        return Methods.many(1, 2, 3, 'd', false, "f");
    }

    static Object limited() {
        return new Methods().limited();
    }

    static Object ordered() {
        return seen(Methods.ordered(1));
    }

    static Object chained() {
        return Arrays.asList(Methods.chained(1), Methods.chained(5));
    }

    static Object stopped() {
        return Methods.stopped(1);
    }

    static Object broken() {
        return Methods.broken(0);
    }

    static Object query() {
        return Probes.repeat(4, Methods::query);
    }

    static Object fetch() {
        return Probes.repeat(4, Methods::fetch);
    }

    static Object read() {
        return Probes.repeat(4, new Cache()::read);
    }

    static Object depth() {
        return Methods.depth(3);
    }

    static Object levels() {
        return Methods.levels(3);
    }

    static Object halfDone() {
        return Methods.halfDone(1, 2, 3, 4, 5);
    }

    static Object referred() {
        IntUnaryOperator first = Methods::referred;
        return first.applyAsInt(3);
    }

    static Object belowANamesake() {
        return new Cache().read();
    }

    static Object third() {
        return Methods.third();
    }

    static Object waits() {
        long start = System.nanoTime();
        Methods.waits();
        return System.nanoTime() - start >= 20_000_000;
    }
}
