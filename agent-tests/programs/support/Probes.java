package programs.support;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Calls a class's static methods by name, and prints one line for each. */
public final class Probes {
    private Probes() {}

    public static void run(Class<?> owner, String[] names) {
        for (String name : names) {
            System.out.println(new StringBuilder(name).append(": ").append(Show.value(invoke(owner, name))));
        }
    }

    /** The results of calling it so many times, with an exception in place of a result. */
    public static List<Object> repeat(int times, Callable<?> call) {
        List<Object> results = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            try {
                results.add(call.call());
            } catch (Exception thrown) {
                results.add(thrown);
            }
        }
        return results;
    }

    private static Object invoke(Class<?> owner, String name) {
        try {
            Method probe = owner.getDeclaredMethod(name);
            probe.setAccessible(true);
            return probe.invoke(null);
        } catch (InvocationTargetException thrown) {
            return thrown.getCause();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("no probe " + name, e);
        }
    }
}
