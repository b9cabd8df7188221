package programs.harm;

import static java.util.Arrays.asList;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import programs.support.IsolatingLoader;
import programs.support.Probes;
import programs.support.Threads;

/** Runs plugins under loaders that have their own copies of some classes, and refuse others. */
public final class ChildFirst {
    private static final String NESTED = "programs.harm.ChildFirst$";

    private ChildFirst() {}

    public static void main(String[] probes) {
        Probes.run(ChildFirst.class, probes);
    }

    static Object ownCopyLoadedLate() throws Exception {
        return run("UsesOwnCopy", new Parallel(name -> true, "UsesOwnCopy", "Part"));
    }

    static Object ownCopyLoadedFirst() throws Exception {
        ClassLoader loader = new Parallel(name -> true, "UsesOwnCopy", "Part");
        loader.loadClass(NESTED + "Part");
        return run("UsesOwnCopy", loader);
    }

    static Object onlyListedClasses() throws Exception {
        Predicate<String> isListed = name -> name.matches("java\\..*\\.(Object|Integer|Callable)");
        return asList(
                run("Limited", new Parallel(isListed, "Limited")), run("Limited", new Serial(isListed, "Limited")));
    }

    /** What a plugin's method gives once only its finalizer can reach its class. */
    static Object whileFinalized() throws Exception {
        BlockingQueue<Integer> result = new LinkedBlockingQueue<>();
        new IsolatingLoader().loadClass(NESTED + "Dropped").getConstructor(Queue.class).newInstance(result);
        while (result.isEmpty()) {
            System.gc();
            Threads.sleep(20);
        }
        return result.take();
    }

    static Object missingType() throws Exception {
        return run("Asks", new Parallel(name -> !name.equals(NESTED + "Part"), "Asks", "Holder"));
    }

    static Object notParallelCapable() throws Exception {
        return run("Finds", new IsolatingLoader());
    }

    private static Object run(String plugin, ClassLoader loader) throws Exception {
        return ((Callable<?>) loader.loadClass(NESTED + plugin).getConstructor().newInstance()).call();
    }

    public static final class Part {}

    /** Always the parent's, and so is its part. */
    public static final class Shared {
        public final Part part = new Part();

        public static Part make() {
            return new Part();
        }
    }

    public static final class UsesOwnCopy implements Callable<Object> {
        static int reads(Shared shared) { return 0; }
        static Object calls() { return null; }

        @Override
        public Object call() {
            return asList(reads(new Shared()), calls() != null, new Part().getClass() != calls().getClass());
        }
    }

    public static final class Limited implements Callable<Object> {
        static int limit(int n) { return 0; }

        @Override
        public Object call() {
            return limit(1);
        }
    }

    public static final class Dropped {
        private final Queue<Integer> result;

        public Dropped(Queue<Integer> result) {
            this.result = result;
        }

        static int value(int n) { return 0; }

        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() {
            result.add(value(1));
        }
    }

    public static final class Holder {
        private static Part shared;
        private Part own;
    }

    public static final class Asks implements Callable<Object> {
        static int ofClass() { return 0; }
        static int ofInstance(Holder holder) { return 0; }

        @Override
        public Object call() {
            return asList(ofClass(), ofInstance(new Holder()), ofInstance(null));
        }
    }

    public static final class Finds implements Callable<Object> {
        static Object type() { return null; }

        @Override
        public Object call() {
            return type() == Finds.class;
        }
    }

    /** Only a loader whose own class has registered is parallel capable. */
    private static final class Serial extends Parallel {
        Serial(Predicate<String> isDelegated, String... own) {
            super(isDelegated, own);
        }
    }

    private static class Parallel extends ClassLoader {
        private final Predicate<String> isDelegated;
        private final String[] own;

        static {
            registerAsParallelCapable();
        }

        Parallel(Predicate<String> isDelegated, String... own) {
            this.isDelegated = isDelegated;
            this.own = own;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (asList(own).contains(name.replace(NESTED, ""))) {
                return ownCopy(name);
            }
            if (!isDelegated.test(name)) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }

        private synchronized Class<?> ownCopy(String name) throws ClassNotFoundException {
            try {
                Class<?> loaded = findLoadedClass(name);
                byte[] bytes = IsolatingLoader.classFile(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
