package harness;

import java.util.Locale;

/** The agent's {@code engine=} option. Under {@link #AUTO} the option is left out. */
public enum Engine {
    AUTO, FORCE, PATCH;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
