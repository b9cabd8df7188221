package programs.clock;

import java.util.concurrent.Callable;

/** A class with rules on it that also reads the clock. */
public final class Stamps implements Callable<Object> {
    @Override
    public Object call() throws ReflectiveOperationException {
        String parameter = Stamps.class.getDeclaredMethod("label", int.class).getParameters()[0].getName();
        return label(1) + " " + parameter + " " + System.currentTimeMillis();
    }

    static String label(int number) {
        return "real";
    }
}
