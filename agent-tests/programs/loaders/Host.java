package programs.loaders;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import programs.support.IsolatingLoader;
import programs.support.Probes;
import programs.support.Threads;

/** Runs {@link Plugin} under different class loaders. */
public final class Host {
    private Host() {}

    public static void main(String[] probes) {
        Probes.run(Host.class, probes);
    }

    static Object applicationLoader() throws Exception {
        return runPlugin(Host.class.getClassLoader());
    }

    static Object parentlessLoader() throws Exception {
        URL[] programs = {Host.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader loader = new URLClassLoader(programs, null)) {
            return runPlugin(loader);
        }
    }

    static Object isolatingLoader() throws Exception {
        return runPlugin(new IsolatingLoader());
    }

    /** The distinct results of 60 copies, each dropped before the next is loaded. */
    static Object manyDroppedLoaders() throws Exception {
        Set<Object> results = new HashSet<>();
        for (int i = 1; i <= 60; i++) {
            results.add(isolatingLoader());
            if (i % 20 == 0) {
                System.gc();
            }
        }
        return results;
    }

    /** Returns only once the loader has been collected. */
    static Object runAndUnload() throws Exception {
        ClassLoader loader = new IsolatingLoader();
        Object result = runPlugin(loader);
        WeakReference<ClassLoader> dropped = new WeakReference<>(loader);
        loader = null;
        while (dropped.get() != null) {
            System.gc();
            Threads.sleep(20);
        }
        return result;
    }

    private static Object runPlugin(ClassLoader loader) throws Exception {
        return ((Callable<?>) loader.loadClass("programs.loaders.Plugin").getConstructor().newInstance()).call();
    }
}
