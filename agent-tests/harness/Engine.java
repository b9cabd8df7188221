package harness;

import java.util.Locale;

/** The agent's {@code engine=} option. Under {@link #AUTO} the option is left out. */
public enum Engine {
    AUTO, FORCE, PATCH;

    /** The report's {@code engine} in a JVM that grants breakpoints. */
    public String reported() {
        return (this == AUTO ? FORCE : this).toString();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
