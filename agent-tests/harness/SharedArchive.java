package harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A class-data archive of the JDK's core classes and one folder of programs. */
final class SharedArchive {
    private final Path file;

    SharedArchive(Programs programs, Command dump) {
        file = Paths.get(programs.classes + ".jsa");
        List<String> names = new ArrayList<>();
        for (String line : Result.lines(Disk.read(Paths.get(System.getProperty("java.home"), "lib", "classlist")))) {
            // Lines with @ ask for generated lambda classes, which only make the dump slower.
            if (!line.startsWith("#") && !line.startsWith("@")) {
                names.add(line.split(" ")[0]);
            }
        }
        Disk.classNames(programs.classes).forEach(name -> names.add(name.replace('.', '/')));
        Path list = Disk.write(Paths.get(programs.classes + ".classlist"), String.join("\n", names) + "\n");
        dump.args(Jdk.tool("java"), "-XX:+UnlockDiagnosticVMOptions", "-Xshare:dump", "-XX:SharedArchiveFile=" + file,
                "-XX:SharedClassListFile=" + list, "-cp", programs.jar.toString()).run().expectStatus(0);
    }

    /** With -Xshare:on, a JVM that cannot map the archive refuses to start. */
    List<String> flags(Path loadLog) {
        return Arrays.asList("-XX:+UnlockDiagnosticVMOptions", "-Xshare:on", "-XX:SharedArchiveFile=" + file,
                "-Xlog:class+load:file=" + loadLog);
    }

    /** A mapped archive can still go unused, for one if the class path differs from that of the dump. */
    static void expectUsed(Path loadLog) {
        Check.that(Files.exists(loadLog) && Result.lines(Disk.read(loadLog)).stream()
                        .anyMatch(line -> line.contains(" programs.") && line.contains("shared objects file")),
                "no class of programs.* came from the archive; see " + loadLog);
    }
}
