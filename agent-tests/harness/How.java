package harness;

import java.util.Locale;

/** How calls reach a rule: the {@code how} of one of its {@code sites} in the report. */
public enum How {
    BREAKPOINT, BYTECODE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
