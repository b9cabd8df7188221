package programs.places;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.util.Arrays;
import java.util.function.IntSupplier;

/** Opens and closes rules on code that has run already. */
public final class Live {
    private Live() {}

    static int cores() {
        IntSupplier reference = Runtime.getRuntime()::availableProcessors;
        return Math.min(0, Runtime.getRuntime().availableProcessors() + reference.getAsInt());
    }

    static int twice(int n) {
        return 2 * n;
    }

    private static void show(String... rules) {
        Stub[] stubs = Arrays.stream(rules).map(EarlyReturn::force).toArray(Stub[]::new);
        System.out.println(cores() + " " + twice(1) + " " + Math.abs(-1L));
        Arrays.stream(stubs).forEach(Stub::close);
    }

    public static void main(String[] arguments) {
        String live = Live.class.getName();
        show();
        show("java.lang.Runtime.availableProcessors = -1 in " + live + ".cores");
        show();
        show("java.lang.Runtime.availableProcessors = -result / result - 1 on return in " + live + ".cores");
        show(live + ".twice = continue", live + ".twice = result + 1 on return",
                live + ".twice = proceed do arg0 = 10");
        show("java.lang.Math.abs(long) = 7 in " + live + ".show");
        show();
    }
}
