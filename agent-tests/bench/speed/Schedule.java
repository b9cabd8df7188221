package speed;

import driver.Rounds;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Who is measured, how often, and in what order. */
final class Schedule {
    private final Set<Contender> contenders;
    private final Rounds rounds;

    Schedule(Set<Contender> contenders, Rounds rounds) {
        this.contenders = contenders;
        this.rounds = rounds;
    }

    int rounds(int usual) {
        return rounds.inPlaceOf(usual);
    }

    boolean includes(Contender contender) {
        return contenders.contains(contender);
    }

    List<Contender> round(Contender... candidates) {
        return Rounds.shuffled(Arrays.stream(candidates).filter(this::includes).collect(Collectors.toList()));
    }
}
