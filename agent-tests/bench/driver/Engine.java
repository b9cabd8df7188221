package driver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How earlyret is started. {@code AUTO} passes no {@code engine=} at all, so it is whatever a user gets by default. */
public enum Engine {
    AUTO("force"),
    FORCE("force"),
    PATCH("patch");

    public final String id = name().toLowerCase(Locale.ROOT);
    final String reportedAs;

    Engine(String reportedAs) {
        this.reportedAs = reportedAs;
    }

    public String agentFlag(String... options) {
        List<String> all = new ArrayList<>(Arrays.asList(options));
        if (this != AUTO) {
            all.add(0, "engine=" + id);
        }
        return "-agentpath:" + System.getProperty("bench.library") + (all.isEmpty() ? "" : "=" + String.join(",", all));
    }
}
