package harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Where the jars of a {@link Library} come from. */
interface Jars {
    /** @throws Unavailable if one of them cannot be had */
    List<Path> find(Workspace workspace);

    /** Jars under Debian's names, looked up in EARLYRET_TEST_JARS (default /usr/share/java). */
    static Jars debian(String... names) {
        return in(Paths.get(System.getenv().getOrDefault("EARLYRET_TEST_JARS", "/usr/share/java")), names);
    }

    static Jars in(Path directory, String... names) {
        return workspace -> {
            List<Path> jars = new ArrayList<>();
            for (String name : names) {
                Path jar = directory.resolve(name + ".jar").toAbsolutePath();
                if (!Files.isRegularFile(jar)) {
                    throw new Unavailable(jar + " is missing");
                }
                jars.add(jar);
            }
            return jars;
        };
    }

    /** A library of maven-jars.txt. Fetching one that is not in the cache takes a Unix shell. */
    static Jars maven(String library) {
        return workspace -> {
            String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
            List<Path> jars = Result.lines(Disk.read(workspace.sources.resolve("maven-jars.txt"))).stream()
                    .map(line -> line.trim().split("\\s+|:"))
                    .filter(pin -> pin[0].equals(library))
                    .map(pin -> Paths.get(home, ".cache/earlyret-ci/jars", pin[2] + "-" + pin[3] + ".jar"))
                    .collect(Collectors.toList());
            Check.that(!jars.isEmpty(), "maven-jars.txt has no library " + library);
            if (!jars.stream().allMatch(Files::isRegularFile)) {
                Result fetched = workspace.fetchWithMaven(library);
                if (fetched.status != 0) {
                    throw new Unavailable("Maven cannot fetch " + library + ": " + fetched.err.split("\n", 2)[0]);
                }
            }
            return jars;
        };
    }
}
