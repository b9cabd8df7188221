package programs.overrides;

import static java.util.Arrays.asList;

import java.lang.reflect.Proxy;
import programs.support.Probes;

/** The ways to implement an interface. Each real body returns 0 or "real". */
public final class Interfaces {
    private Interfaces() {}

    public static void main(String[] probes) {
        Probes.run(Interfaces.class, probes);
    }

    interface Sized {
        int size();
        default int weight() { return 0; }
        static int limit() { return 0; }
    }

    interface Heavy extends Sized {
        @Override default int weight() { return 0; }
    }

    static final class Plain implements Sized {
        @Override public int size() { return 0; }
    }

    static final class Crate implements Heavy {
        @Override public int size() { return 0; }
    }

    static class Outsider {
        public int size() { return 0; }
    }

    static final class Adopter extends Outsider implements Sized {}

    interface Parser<T> {
        T parse(T input);
    }

    static final class TextParser implements Parser<String> {
        @Override public String parse(String input) { return "real"; }
    }

    interface Remote {
        int fetch();
    }

    interface Task {
        int run();
    }

    static Object implementations() {
        Sized anonymous = new Sized() {
            @Override public int size() { return 0; }
        };
        return asList(new Plain().size(), new Crate().size(), anonymous.size());
    }

    static Object inheritedFromOutside() {
        Sized adopter = new Adopter();
        return asList(new Outsider().size(), adopter.size(), new Adopter().size(), new Outsider().size());
    }

    static Object defaults() {
        return asList(new Plain().weight(), new Crate().weight());
    }

    static Object staticMethod() {
        return Sized.limit();
    }

    static Object generic() {
        Parser<String> throughBridge = new TextParser();
        return asList(throughBridge.parse("a"), new TextParser().parse("a"), throughBridge.parse("b"));
    }

    static Object proxy() {
        Class<?>[] interfaces = {Remote.class};
        return ((Remote) Proxy.newProxyInstance(Remote.class.getClassLoader(), interfaces, (p, m, a) -> 0)).fetch();
    }

    static Object lambdas() {
        Task lambda = () -> 0;
        Task reference = ""::length;
        return asList(lambda.run(), reference.run());
    }
}
