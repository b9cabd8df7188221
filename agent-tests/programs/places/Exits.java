package programs.places;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import programs.support.Probes;

/** Methods that leave in many ways. Each probe is named after the one that it calls. */
public final class Exits {
    static final List<Object> SEEN = new ArrayList<>();

    private Exits() {}

    public static void main(String[] probes) {
        Probes.run(Exits.class, probes);
    }

    static class Base {
        int size() {
            return 1;
        }
    }

    static final class Sub extends Base {
        @Override
        int size() {
            return super.size() + 1;
        }
    }

    interface Source {
        int next();
    }

    static final class Methods {
        private int field = 3;

        static int branches(int n) {
            switch (n) {
                case 1:
                    return 10;
                case 2:
                    return 200;
                default:
                    return n < 0 ? -1 : 300;
            }
        }

        static long overwrites(long n, String name) {
            n *= 2;
            name = name + name;
            return n + name.length();
        }

        static double wide(int a, long b, float c, double d, char e, String f) {
            return a + b + c + d + e + f.length();
        }

        static String catchesAll() {
            try {
                return "real";
            } catch (Throwable caught) {
                return "caught";
            } finally {
                SEEN.add("finally");
            }
        }

        static void commit() {
            SEEN.add("committed");
        }

        synchronized int locked() {
            synchronized (SEEN) {
                return field;
            }
        }

        static String fails(int kind) throws IOException {
            if (kind == 1) {
                throw new FileNotFoundException("gone");
            } else if (kind == 2) {
                throw new IllegalStateException("broken");
            }
            return "real";
        }

        static String recovers() {
            try {
                throw new IllegalStateException();
            } catch (IllegalStateException handled) {
                return "recovered";
            }
        }

        static int wraps() {
            throw new IllegalStateException("inner");
        }

        static int watched() {
            throw new IllegalStateException("seen");
        }

        static int everywhere(int n) {
            return 10 / n;
        }

        static int hot(int n) {
            return n;
        }

        static String faulty() {
            return null;
        }
    }

    private static List<Object> seen(Object last) {
        List<Object> all = new ArrayList<>(SEEN);
        all.add(last);
        SEEN.clear();
        return all;
    }

    static Object branches() {
        return Arrays.asList(Methods.branches(1), Methods.branches(2), Methods.branches(3), Methods.branches(-1));
    }

    static Object overwrites() {
        return Methods.overwrites(4, "ab");
    }

    static Object wide() {
        return Methods.wide(1, 2, 3, 4, '\5', "six");
    }

    static Object catchesAll() {
        return seen(Probes.repeat(1, Methods::catchesAll).get(0));
    }

    static Object commit() {
        return seen(Probes.repeat(1, () -> {
            Methods.commit();
            return "returned";
        }).get(0));
    }

    static Object locked() {
        Methods methods = new Methods();
        return Arrays.asList(methods.locked(), Thread.holdsLock(methods) || Thread.holdsLock(SEEN));
    }

    static Object fails() {
        int[] kind = {0};
        return Probes.repeat(3, () -> Methods.fails(kind[0]++));
    }

    static Object recovers() {
        return Methods.recovers();
    }

    static Object wraps() {
        return Methods.wraps();
    }

    static Object watched() {
        try {
            return Methods.watched();
        } catch (IllegalStateException thrown) {
            return seen(thrown.getStackTrace()[0].getMethodName());
        }
    }

    static Object everywhere() {
        return Arrays.asList(Methods.everywhere(-1), Methods.everywhere(0), Methods.everywhere(5));
    }

    static Object overrides() {
        return Arrays.asList(new Base().size(), new Sub().size());
    }

    static Object lambda() {
        Source source = () -> 1;
        IntSupplier supplier = source::next;
        return supplier.getAsInt();
    }

    static Object hot() {
        long sum = 0;
        for (int i = 0; i < 200_000; i++) {
            sum += Methods.hot(i & 1);
        }
        return sum;
    }

    static Object faulty() {
        return Methods.faulty();
    }
}
