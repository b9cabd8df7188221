package harness;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** How a child JVM loads and executes the test's programs. */
public enum Mode {
    DEFAULT, XINT, XCOMP, APPCDS;

    static Set<Mode> fromEnvironment() {
        String list = System.getenv("EARLYRET_TEST_MODES");
        if (list == null || list.isEmpty()) {
            return EnumSet.of(DEFAULT);
        }
        Set<Mode> modes = EnumSet.noneOf(Mode.class);
        for (String name : list.split(",")) {
            try {
                modes.add(valueOf(name.trim().toUpperCase(Locale.ROOT)));
            } catch (IllegalArgumentException unknown) {
                throw new IllegalArgumentException(
                        "EARLYRET_TEST_MODES: '" + name + "' is not one of " + EnumSet.allOf(Mode.class), unknown);
            }
        }
        return modes;
    }

    /** JDK 8 has no archives of a program's classes, and shares none beside the agent. */
    boolean existsOnThisJdk() {
        return this != APPCDS || Jdk.VERSION > 8;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
