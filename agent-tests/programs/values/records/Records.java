package programs.values.records;

import java.util.List;
import java.util.Optional;
import programs.support.Probes;

public final class Records {
    private Records() {}

    record Line(String item, int count) {
        Line {
            item = item == null ? "none" : item;
        }
    }

    record Page<T>(List<T> rows, Optional<String> next) {}

    interface Rated {
        private int base() {
            return 6;
        }

        default int rate() {
            return 0;
        }
    }

    public static void main(String[] probes) {
        Probes.run(Records.class, probes);
    }

    static Page<Line> page() {
        return null;
    }

    static Line mistyped() {
        return null;
    }

    static int count() {
        return 0;
    }

    static int rate() {
        return new Rated() {}.rate();
    }

    static Object client() {
        return null;
    }
}
