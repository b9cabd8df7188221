package programs.overrides;

import static java.util.Arrays.asList;

import programs.support.Probes;

/** Class hierarchies, with one method for each case. Each real body returns 0 or "real". */
public final class Classes {
    private Classes() {}

    public static void main(String[] probes) {
        Probes.run(Classes.class, probes);
    }

    static class Base {
        int overridden() { return 0; }
        int exactOnly() { return 0; }
        int namedOnChild() { return 0; }
        int inherited() { return 0; }
        int viaSuper() { return 0; }
        int secondViaSuper() { return 0; }
        int recursive(int depth) { return depth == 0 ? 0 : recursive(depth - 1); }
        int late() { return 0; }
        Object covariant() { return "real"; }
        Object narrowed() { return "real"; }
        static int hidden() { return 0; }
        private int secret() { return 0; }
    }

    static class Child extends Base {
        @Override int overridden() { return 0; }
        @Override int exactOnly() { return 0; }
        @Override int namedOnChild() { return 0; }
        @Override int viaSuper() { return super.viaSuper(); }
        @Override int secondViaSuper() { return super.secondViaSuper(); }
        @Override String covariant() { return "real"; }
        @Override String narrowed() { return "real"; }
        static int hidden() { return 0; }
        int secret() { return 0; }
        int overridden(int overload) { return 0; }
    }

    static final class Grandchild extends Child {
        @Override int overridden() { return 0; }
        @Override int inherited() { return 0; }
        @Override int viaSuper() { return super.viaSuper(); }
    }

    static final class Sibling extends Base {}

    /** Only ever named in a string, so that it loads when {@link #loadedLater} says. */
    static final class Latecomer extends Base {
        @Override int late() { return 0; }
    }

    static Object overridden() {
        return asList(new Base().overridden(), new Child().overridden(), new Grandchild().overridden(),
                new Child().overridden(1));
    }

    static Object exactOnly() {
        return asList(new Base().exactOnly(), new Child().exactOnly());
    }

    static Object namedOnChild() {
        return asList(new Base().namedOnChild(), new Child().namedOnChild(), new Grandchild().namedOnChild());
    }

    static Object inherited() {
        return asList(new Base().inherited(), new Sibling().inherited(), new Child().inherited(),
                new Grandchild().inherited());
    }

    static Object viaSuper() {
        return new Grandchild().viaSuper();
    }

    static Object secondViaSuper() {
        return Probes.repeat(3, new Child()::secondViaSuper);
    }

    static Object recursive() {
        return new Child().recursive(2);
    }

    static Object covariant() {
        Base throughBridge = new Child();
        return asList(throughBridge.covariant(), new Child().covariant(), throughBridge.covariant());
    }

    static Object narrowed() {
        return asList(new Base().narrowed(), new Child().narrowed());
    }

    static Object notOverrides() {
        return asList(Base.hidden(), Child.hidden(), new Base().secret(), new Child().secret());
    }

    static Object loadedLater() throws ReflectiveOperationException {
        int before = new Base().late();
        Class<?> latecomer = Class.forName(Classes.class.getName() + "$Latecomer");
        return asList(before, ((Base) latecomer.getDeclaredConstructor().newInstance()).late());
    }
}
