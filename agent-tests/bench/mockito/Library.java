package mockito;

import driver.Child;
import driver.Setup;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import programs.stubs.EarlyretStubber;
import programs.stubs.Way;

/** A contender, with only its own jars on the class path. */
enum Library {
    /** From the jar alone. */
    EARLYRET,
    /** With its jar as a Java agent, which spares it attaching to its own JVM. */
    MOCKITO;

    private static final String MOCKITO_JARS = System.getenv("MOCKITO_JARS");

    static String mockitoName() {
        return Paths.get(mockitoCore()).getFileName().toString().replace(".jar", "");
    }

    private static String mockitoCore() {
        return Arrays.stream(MOCKITO_JARS.split(":")).filter(jar -> jar.contains("mockito-core")).findFirst().get();
    }

    Child start(Class<?> main, Way way, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(Collections.singleton(Setup.JAVA));
        if (this == MOCKITO) {
            Collections.addAll(command, "-javaagent:" + mockitoCore(), "-cp", "classes:" + MOCKITO_JARS);
        } else {
            Collections.addAll(command, "-cp", "classes:" + Setup.API_JAR);
        }
        String stubber = this == MOCKITO ? "peers.mockito.MockitoStubber" : EarlyretStubber.class.getName();
        Collections.addAll(command, "-Dbench.stubber=" + stubber, "-Dbench.way=" + way, main.getName());
        Collections.addAll(command, arguments);
        return new Child(command);
    }
}
