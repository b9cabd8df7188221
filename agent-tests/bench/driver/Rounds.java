package driver;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** How often things are measured, and in what order. */
public final class Rounds {
    private final double repeat;

    /** Takes {@code --repeat FACTOR} out of the arguments. */
    public Rounds(List<String> words) {
        int at = words.indexOf("--repeat");
        String factor = "1";
        if (at >= 0) {
            words.remove(at);
            factor = at < words.size() ? words.remove(at) : "";
        }
        if (!factor.matches("\\d*\\.?\\d+") || Double.parseDouble(factor) == 0) {
            Setup.exitWithUsage("--repeat takes a number above 0");
        }
        repeat = Double.parseDouble(factor);
    }

    public int inPlaceOf(int usual) {
        return (int) Math.ceil(usual * repeat);
    }

    /** A fixed order would always make the same contender follow the one that leaves the caches cold. */
    public static <T> List<T> shuffled(Collection<T> items) {
        List<T> order = new ArrayList<>(items);
        Collections.shuffle(order);
        return order;
    }
}
