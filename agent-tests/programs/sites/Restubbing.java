package programs.sites;

import earlyret.EarlyReturn;
import earlyret.RuleException;
import earlyret.Stub;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import programs.support.IsolatingLoader;

/** Stubs methods again and again. Each line of input names one of its methods, and is answered with the result. */
public final class Restubbing {
    private static final String OUTER = "programs.sites.Restubbing.";
    /** Reading an argument asks for a prologue, except under {@code force}. */
    private static final String READS = " when arg0 > 0";

    static final class Prices {
        static int first(int key) { return 1; }
        static int second(int key) { return 2; }
    }

    static final class Looping {
        static int halve(int key) {
            do {
                key /= 2;
            } while (key > 0);
            return key;
        }
    }

    static final class Unfinished {
        static int value(int key) { throw new UnsupportedOperationException(); }
    }

    public static final class Doomed {
        public static int value(int key) { return 1; }
    }

    private Restubbing() {}

    public static void main(String[] arguments) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = in.readLine()) != null; ) {
            System.out.println(Restubbing.class.getDeclaredMethod(line).invoke(null));
        }
    }

    static int first() {
        return Prices.first(1);
    }

    /** The JVM's own count. */
    static int retransformations() throws ReflectiveOperationException {
        Field count = Class.class.getDeclaredField("classRedefinedCount");
        count.setAccessible(true);
        return count.getInt(Prices.class);
    }

    static String inTurns() throws Exception {
        int forced = 0;
        int real = 0;
        for (int turn = 10; turn < 30; turn++) {
            forced += under("Prices.first = " + turn + READS, () -> Prices.first(1)).equals(turn + " 1 1") ? 1 : 0;
            forced += under("Prices.second = " + turn + READS, () -> Prices.second(1)).equals(turn + " 1 1") ? 1 : 0;
            real += Prices.first(1) == 1 && Prices.second(1) == 2 ? 2 : 0;
        }
        return forced + " forced, " + real + " real";
    }

    static String stubFirst() throws Exception {
        return under("Prices.first = 7" + READS, () -> Prices.first(1));
    }

    static String wildcard() throws Exception {
        return under("Prices.sec* = 7" + READS, () -> Prices.second(1));
    }

    static String exit() throws Exception {
        return under("Prices.second = result + 5 on return", () -> Prices.second(1));
    }

    static String loopAfterPrologue() throws Exception {
        under("Looping.halve = 7" + READS, () -> Looping.halve(1000));
        return under("Looping.halve = 7 after 1", () -> Looping.halve(1000));
    }

    static String exitOfAMethodThatOnlyThrows() throws Exception {
        under("Unfinished.value = 7" + READS, () -> Unfinished.value(1));
        try (Stub stub = EarlyReturn.force(OUTER + "Unfinished.value = 7 on return")) {
            return stub.whyNeverFired().get();
        } catch (RuleException rejected) {
            return rejected.toString();
        }
    }

    static boolean unloads() throws Exception {
        WeakReference<Class<?>> doomed = stubbedCopy();
        for (int attempt = 0; attempt < 50 && doomed.get() != null; attempt++) {
            System.gc();
            Thread.sleep(20);
        }
        return doomed.get() == null;
    }

    private static WeakReference<Class<?>> stubbedCopy() throws Exception {
        Class<?> copy = new IsolatingLoader().loadClass(Doomed.class.getName());
        Method value = copy.getMethod("value", int.class);
        String outcome = under("Doomed.value = 7" + READS, () -> value.invoke(null, 1));
        if (!outcome.equals("7 1 1")) {
            throw new AssertionError(outcome);
        }
        return new WeakReference<>(copy);
    }

    /** The call's result, then the stub's calls and firings. */
    private static String under(String rule, Callable<?> call) throws Exception {
        try (Stub stub = EarlyReturn.force(OUTER + rule)) {
            return call.call() + " " + stub.calls() + " " + stub.fired();
        }
    }
}
