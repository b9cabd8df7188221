package speed;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Who is measured, how often, and in what order. */
final class Schedule {
    private final Set<Contender> contenders;
    private final double repeat;

    Schedule(Set<Contender> contenders, double repeat) {
        this.contenders = contenders;
        this.repeat = repeat;
    }

    int rounds(int usual) {
        return (int) Math.ceil(usual * repeat);
    }

    boolean includes(Contender contender) {
        return contenders.contains(contender);
    }

    List<Contender> round(Contender... candidates) {
        return shuffled(Arrays.stream(candidates).filter(this::includes).collect(Collectors.toList()));
    }

    /** A fixed order would always make the same contender follow the one that leaves the caches cold. */
    static <T> List<T> shuffled(Collection<T> items) {
        List<T> order = new ArrayList<>(items);
        Collections.shuffle(order);
        return order;
    }
}
