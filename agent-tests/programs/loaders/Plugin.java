package programs.loaders;

import java.util.Arrays;
import java.util.concurrent.Callable;

/** Loaded many times over. Its result says, for each method, whether the value is forced and is this loader's own. */
public final class Plugin implements Callable<Object> {
    enum Mode { ON, OFF }

    static final class Part {}

    static int number() { return 0; }
    static Mode mode() { return Mode.OFF; }
    static Object part() { return null; }
    static boolean isOn(Mode mode) { return false; }

    @Override
    public Object call() {
        return Arrays.asList(number(), mode() == Mode.ON, part() instanceof Part, isOn(Mode.ON), isOn(Mode.OFF));
    }
}
