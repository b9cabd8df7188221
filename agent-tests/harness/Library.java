package harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Third-party jars under Debian's names, looked up in EARLYRET_TEST_JARS (default /usr/share/java). A language's
 * library comes with its {@link Compiler}.
 */
public enum Library {
    H2(11, "h2"),
    TOMCAT(11, "tomcat10-embed-core", "jakarta-annotation-api"),
    ECJ(11, "eclipse-jdt-core"),
    BYTEMAN(8, "byteman"),
    KOTLIN(Compiler.KOTLIN, "kotlin-stdlib"),
    SCALA(Compiler.SCALA, "scala-library"),
    JUNIT(11, "junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params", "junit-platform-commons",
            "junit-platform-console", "junit-platform-engine", "junit-platform-launcher", "junit-platform-reporting",
            "apiguardian-api", "opentest4j", "picocli", "univocity-parsers", "opentest4j-reporting-events",
            "opentest4j-reporting-schema");

    /** The oldest JDK that can load the library's classes. */
    final int minJdk;
    private final Path directory;
    private final String[] names;

    Library(int minJdk, String... names) {
        this(minJdk, Paths.get(System.getenv().getOrDefault("EARLYRET_TEST_JARS", "/usr/share/java")), names);
    }

    Library(Compiler compiler, String name) {
        this(8, compiler.lib, name);
    }

    Library(int minJdk, Path directory, String... names) {
        this.minJdk = minJdk;
        this.directory = directory;
        this.names = names;
    }

    public List<Path> jars() {
        List<Path> jars = new ArrayList<>();
        for (String name : names) {
            jars.add(directory.resolve(name + ".jar").toAbsolutePath());
        }
        return jars;
    }

    Optional<Path> missingJar() {
        return jars().stream().filter(jar -> !Files.isRegularFile(jar)).findFirst();
    }
}
