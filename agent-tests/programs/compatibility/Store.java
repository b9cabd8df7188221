package programs.compatibility;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import programs.support.Probes;
import programs.support.Show;

/** The program that the saved rule file was written for. */
public final class Store {
    private Store() {}

    static boolean open() { return true; }
    static void audit() { throw new IllegalStateException("audited"); }
    static long stock(String item, int shelf) { return 1; }
    static Optional<String> owner(long id) { return Optional.of("ann"); }
    static List<Long> prices() { return null; }
    static TimeUnit unit() { return null; }
    static String read() { return "real"; }
    static String motto() { return "real"; }
    static int charge() { return 1; }
    static byte rating() { return 1; }
    static boolean isBusy() { return false; }
    static String isCalled() { return "real"; }

    public static void main(String[] unused) {
        audit();
        for (Object result : new Object[] {open(), stock("nails", 3), stock("glue", 3), owner(42), owner(1), prices(),
                unit(), Probes.repeat(3, Store::read), motto(), charge(), rating(), isBusy(), isCalled()}) {
            System.out.println(Show.value(result));
        }
    }
}
