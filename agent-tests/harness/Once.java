package harness;

import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Builds each value once, however many tests ask at the same time. They all see a failure. */
final class Once<T> {
    private final ConcurrentMap<String, FutureTask<T>> tasks = new ConcurrentHashMap<>();

    T get(String key, Callable<T> build) {
        FutureTask<T> task = tasks.computeIfAbsent(key, unused -> new FutureTask<>(build));
        task.run();
        try {
            return task.get();
        } catch (ExecutionException | InterruptedException e) {
            throw new AssertionError("cannot build " + key, e.getCause() == null ? e : e.getCause());
        }
    }
}
