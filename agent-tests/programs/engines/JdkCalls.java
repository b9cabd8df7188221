package programs.engines;

import static java.util.Arrays.asList;

import java.io.File;
import java.sql.Date;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import programs.support.Probes;

/** Calls the JDK's own methods. */
public final class JdkCalls {
    private JdkCalls() {}

    public static void main(String[] probes) {
        Probes.run(JdkCalls.class, probes);
    }

    static Object usableSpace() {
        return new File(".").getUsableSpace();
    }

    static Object loadedBeforeStart() {
        return asList(System.getProperty("made.up"), System.getProperty("file.separator"), "mine ".trim(), "x ".trim());
    }

    static Object loadedLater() {
        return UUID.randomUUID();
    }

    static Object platformLoader() {
        return Date.valueOf("2001-02-03");
    }

    static Object objectToString() {
        return new Object().toString();
    }

    static Object loadClass() throws ClassNotFoundException {
        return ClassLoader.getSystemClassLoader().loadClass("made.Up");
    }

    /** Naming this class in a rule's value makes the agent load it. */
    static final class Loaded {
        @Override
        public String toString() {
            return "loaded by the agent";
        }
    }

    static Optional<Object> built() {
        return Optional.empty();
    }

    static List<String> listed() {
        return new ArrayList<>();
    }
}
