package programs.places;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import programs.support.Probes;

/** Each probe is the caller that a rule names. */
public final class CallSites {
    static final int CORES = 64;

    private CallSites() {}

    public static void main(String[] probes) {
        Probes.run(CallSites.class, probes);
    }

    static class Box {
        final Object content;

        Box(Object content) {
            this.content = content;
        }

        int weight() {
            return 1;
        }

        @Override
        public String toString() {
            return "box of " + content;
        }
    }

    static final class Crate extends Box {
        Crate() {
            super(new Box(Integer.parseInt("1")));
        }
    }

    static final class Worker extends Thread {
        static String rest() throws InterruptedException {
            sleep(600_000);
            return "rested";
        }
    }

    static final class Outer {
        static String name() {
            return new Object() {
                String inner() {
                    return real();
                }
            }.inner() + real();
        }
    }

    static String real() {
        return "real";
    }

    private static String secret() {
        return "secret";
    }

    static Object natives() {
        return Arrays.asList(Runtime.getRuntime().availableProcessors(), System.nanoTime());
    }

    static Object intrinsic() {
        long sum = 0;
        for (int i = 0; i < 300_000; i++) {
            sum += bits(i);
        }
        return sum;
    }

    private static int bits(long value) {
        return Long.bitCount(value);
    }

    static Object elsewhere() {
        return Long.bitCount(7);
    }

    static Object sleeps() throws InterruptedException {
        return Worker.rest();
    }

    static Object failsToOpen() {
        try (FileInputStream in = new FileInputStream(new File("."))) {
            return in.read();
        } catch (IOException caught) {
            return "caught " + caught.getMessage();
        }
    }

    static Object replacesNew() {
        return new Box(new Box("a"));
    }

    static Object beforeSuper() {
        return new Crate();
    }

    static Object midExpression() {
        long base = CORES;
        return new Box(base + (long) Integer.parseInt("x") + Integer.parseInt("2") + "!");
    }

    static Object editsResult() {
        return "a".toUpperCase() + "b".toUpperCase();
    }

    static Object throughSupertype() {
        List<Collection<String>> all = Arrays.asList(new ArrayList<String>(), new ArrayDeque<String>());
        return Arrays.asList(all.get(0).size(), all.get(1).size());
    }

    static Object throughSubtype() {
        return new ArrayList<String>().isEmpty();
    }

    static Object onNull() {
        Box box = null;
        try {
            return box.weight();
        } catch (NullPointerException expected) {
            return "still null";
        }
    }

    static Object inLambda() {
        Supplier<Supplier<String>> nested = () -> () -> real();
        return nested.get().get();
    }

    static Object references() {
        LongSupplier time = System::nanoTime;
        IntSupplier weight = new Crate()::weight;
        Function<Object, Box> make = Box::new;
        Function<String, String> trim = String::trim;
        return Arrays.asList(time.getAsLong(), weight.getAsInt(), make.apply("x"), trim.apply(" y "));
    }

    static Object uncovered() {
        Supplier<String> serializable = (Supplier<String> & Serializable) CallSites::real;
        Supplier<String> hidden = CallSites::secret;
        return Arrays.asList(serializable.get(), hidden.get(), real(), secret());
    }

    static Object wholeClass() {
        return Outer.name() + real();
    }

    static Object changesArguments() {
        return "abcdef".substring(0, 1);
    }

    static class Sized {
        int size() {
            return 1;
        }

        int count() {
            return count(1);
        }

        private int count(int step) {
            return step;
        }
    }

    static final class Padded extends Sized {
        @Override
        int size() {
            return super.size();
        }

        int size(int padding) {
            return super.size() + padding;
        }
    }

    static final class Unlinked {
        static String name() {
            return "real";
        }
    }

    static Object namesakes() {
        return Arrays.asList(new Sized().count(), new Padded().size(), new Padded().size(10));
    }

    static Object underWildcard() {
        return Unlinked.name();
    }

    static Object arrayClone() {
        return new int[] {1}.clone();
    }

    @SuppressWarnings("unchecked")
    static Object generic() {
        Comparable<Object> text = (Comparable<Object>) (Comparable<?>) "a";
        try {
            return text.compareTo(text.compareTo("b"));
        } catch (ClassCastException expected) {
            return "not a string";
        }
    }

    static Object callerSensitive() {
        Supplier<MethodHandles.Lookup> lookup = MethodHandles::lookup;
        return lookup.get().lookupClass().getName().contains("Earlyret");
    }

    static Object calledFrom() {
        return real();
    }
}
