package programs.hazards;

import static java.util.Arrays.asList;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.concurrent.FutureTask;
import programs.support.Probes;
import programs.support.Threads;

/** Meets an armed class at an awkward moment, or in an awkward shape. */
public final class Hazards {
    private Hazards() {}

    public static void main(String[] probes) {
        Probes.run(Hazards.class, probes);
    }

    /** Not used before its probe. */
    public static final class Late {
        private Late() {}

        public static String text() { return "real"; }
    }

    enum Mode { DEFAULT, NULL }

    static Mode mode() { return Mode.NULL; }
    static List<Mode> modes() { return null; }
    static String label() { return "real"; }
    static String slow() { return "real"; }

    static class Base {
        int size(int unused) { return 0; }
        int size(String unused) { return 0; }
    }

    static final class Derived extends Base {
        @Override int size(int number) { return super.size(number) + size("inner"); }
    }

    static Object late() {
        return Late.text();
    }

    /** One thread links the class while this one holds its loader's lock, and then wants the class too. */
    static Object loaderLocked() throws Exception {
        URL[] programs = {Hazards.class.getProtectionDomain().getCodeSource().getLocation()};
        // A subclass is not parallel capable, so the JVM locks the loader itself.
        try (URLClassLoader loader = new URLClassLoader(programs, null) { }) {
            String name = Hazards.class.getName() + "$Late";
            Class<?> late = Class.forName(name, false, loader);
            synchronized (loader) {
                Thread linker = Threads.start("linker", new FutureTask<>(() -> Class.forName(name, true, loader)));
                Threads.await(() -> !linker.isAlive() || linker.getState() == Thread.State.BLOCKED);
                Class.forName(name, true, loader);
            }
            return late.getMethod("text").invoke(null);
        }
    }

    /** The class is first used with as little stack as linking it can do with. */
    static Object almostOutOfStack() {
        try {
            return almostOutOfStack();
        } catch (StackOverflowError full) {
            return Late.text();
        }
    }

    static Object keywords() {
        return asList(mode(), label());
    }

    static Object overloadBesideSuper() {
        return new Derived().size(1);
    }

    static Object stoppedInADelay() throws Exception {
        FutureTask<String> call = new FutureTask<>(() -> {
            try {
                return slow();
            } catch (Error stopped) {
                return stopped.getClass().getName();
            }
        });
        Thread caller = Threads.start("caller", call);
        Threads.await(() -> caller.getState() == Thread.State.TIMED_WAITING);
        Thread.class.getMethod("stop").invoke(caller);
        return call.get();
    }
}
