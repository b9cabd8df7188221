package tests.harm;

import harness.Disk;
import harness.Jdk;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The packages of {@code java.base}, and wildcards that cover them. On JDK 8 it is the like part of rt.jar. */
final class JavaBase {
    private static final int WILDCARD_LIMIT = 2000;
    private static final Path RT_JAR = Jdk.HOME.resolve("jre/lib/rt.jar");
    private static final String BEFORE_MODULES =
            "(java\\.(io|lang|math|net|nio|security|text|time|util)|sun\\.(invoke|misc|nio|reflect))\\..*";

    private final Map<String, List<String>> classesByPackage;

    JavaBase() {
        Path root = Jdk.VERSION > 8 ? FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base")
                : Disk.unchecked(() -> FileSystems.newFileSystem(RT_JAR, (ClassLoader) null)).getPath("/");
        classesByPackage = Disk.classNames(root).stream()
                .filter(name -> Jdk.VERSION > 8 ? !name.equals("module-info") : name.matches(BEFORE_MODULES))
                .collect(Collectors.groupingBy(
                        name -> name.substring(0, name.lastIndexOf('.')), TreeMap::new, Collectors.toList()));
    }

    Set<String> packages() {
        return classesByPackage.keySet();
    }

    /** Targets that together match each method of the package once, and each no more than a wildcard may. */
    List<String> targets(String packageName) {
        return targets(packageName + ".", classesByPackage.get(packageName));
    }

    private static List<String> targets(String prefix, List<String> classes) {
        List<String> targets = new ArrayList<>();
        if (classes.stream().mapToInt(JavaBase::methods).sum() <= WILDCARD_LIMIT) {
            targets.add(prefix + "*.*");
            return targets;
        }
        Map<String, List<String>> byLongerPrefix = new TreeMap<>();
        for (String name : classes) {
            if (name.equals(prefix)) {
                targets.add(name + ".*");
            } else {
                byLongerPrefix.computeIfAbsent(name.substring(0, prefix.length() + 1), unused -> new ArrayList<>())
                        .add(name);
            }
        }
        byLongerPrefix.forEach((longer, some) -> targets.addAll(targets(longer, some)));
        return targets;
    }

    private static int methods(String className) {
        try {
            return Class.forName(className, false, null).getDeclaredMethods().length;
        } catch (ClassNotFoundException | LinkageError unloadable) {
            return 0;
        }
    }
}
