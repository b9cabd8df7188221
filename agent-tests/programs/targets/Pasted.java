package programs.targets;

import java.util.Arrays;
import programs.support.Probes;

public final class Pasted<E> {
    public static void main(String[] probes) {
        Probes.run(Pasted.class, probes);
    }

    public static class Base {
        static int make() {
            return 0;
        }
    }

    public static final class Derived extends Base {}

    /** Scala would give this name to an object. */
    static final class Base$ {
        static int make() {
            return 0;
        }
    }

    int add(E item) {
        return leaf();
    }

    int add(String text) {
        return leaf();
    }

    int size(E[] items) {
        return 0;
    }

    static int leaf() {
        return 0;
    }

    static Object added() {
        return Arrays.asList(new Pasted<Integer>().add(1), new Pasted<Integer>().add("one"));
    }

    static int sized() {
        return new Pasted<String>().size(new String[0]);
    }

    static int throughSubclass() {
        return Derived.make();
    }

    static int lookalike() {
        return Base$.make();
    }
}
