package programs.clock;

import java.util.concurrent.Callable;

public final class NanoTime implements Callable<Object> {
    @Override
    public Object call() {
        return System.nanoTime();
    }
}
