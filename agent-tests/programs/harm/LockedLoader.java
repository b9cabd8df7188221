package programs.harm;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import programs.support.IsolatingLoader;
import programs.support.Threads;

/**
 * Holds the lock of a loader that is not parallel capable while another thread links the named class. Then calls its
 * {@code value(3)}, and prints the result and the parameter's name.
 */
public final class LockedLoader {
    private LockedLoader() {}

    public static void main(String[] className) throws ReflectiveOperationException {
        ClassLoader loader = new IsolatingLoader();
        Class<?> late = Class.forName(className[0], false, loader);
        synchronized (loader) {
            Thread linker = Threads.start("linker", late::getDeclaredMethods);
            Threads.await(() -> !linker.isAlive() || linker.getState() == Thread.State.BLOCKED);
            Constructor<?> constructor = late.getDeclaredConstructor();
            constructor.setAccessible(true);
            Method value = late.getDeclaredMethod("value", int.class);
            System.out.println(value.invoke(constructor.newInstance(), 3) + " " + value.getParameters()[0].getName());
        }
    }
}
