package programs.stubs;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Methods of every shape. */
public class Shop {
    static int visits;

    final String name;

    public Shop(String name) {
        this.name = name;
    }

    static int price(int item) {
        visits++;
        return 100 + item;
    }

    static long price(String item) {
        return 200;
    }

    static boolean open() {
        return true;
    }

    static void audit() throws IOException {
        throw new IOException("no log");
    }

    static String[] tags(String[] given) {
        return given;
    }

    static Optional<Long> find() {
        return Optional.empty();
    }

    static CompletableFuture<String> later() {
        return null;
    }

    static int factorial(int n) {
        return n == 0 ? 1 : n * factorial(n - 1);
    }

    static String guarded() {
        try {
            return "real " + price(0);
        } catch (RuntimeException caught) {
            return "caught its own";
        }
    }

    static String few(float a, char b, Object c) {
        return a + " " + b + " " + c;
    }

    String many(boolean a, byte b, short c, char d, int e, long f, float g, double h, String i) {
        return name + " " + a + " " + b + " " + c + " " + d + " " + e + " " + f + " " + g + " " + h + " " + i;
    }

    static byte same(byte value) {
        return value;
    }

    static short same(short value) {
        return value;
    }

    static char same(char value) {
        return value;
    }

    static boolean same(boolean value) {
        return value;
    }

    static long same(long value) {
        return value;
    }

    static float same(float value) {
        return value;
    }

    static double same(double value) {
        return value;
    }

    synchronized String greet(String guest) {
        return name + " greets " + guest;
    }

    double rate(int step) {
        return step + 0.5;
    }

    private int secret() {
        return 1;
    }

    int reveal() {
        return secret();
    }

    @Override
    public String toString() {
        return name;
    }

    /** Has the methods of its superclass. */
    static class Stall extends Shop {
        Stall() {
            super("stall");
        }
    }

    static class Outlet extends Shop {
        Outlet() {
            super("outlet");
        }

        @Override
        String greet(String guest) {
            return "<" + super.greet(guest) + ">";
        }

        @Override
        double rate(int step) {
            return -1;
        }

        double listRate() {
            return super.rate(1);
        }
    }

    /** Code whose calls are stubbed where they stand. */
    static final class Clerk {
        private Clerk() {}

        static Shop found(String name) {
            return new Shop(name);
        }

        static int cores() {
            return Runtime.getRuntime().availableProcessors();
        }

        static int quote(int item) {
            return price(item);
        }

        static String load() throws ClassNotFoundException {
            return Class.forName("programs.stubs.Shop").getSimpleName();
        }
    }
}
