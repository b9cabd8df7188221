package programs.reflection;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Arms the classes of a jar, and prints any change in what reflection shows of them. */
public final class WholeJar {
    private WholeJar() {}

    public static void main(String[] jar) throws IOException {
        classesByPackage(jar[0])
                .forEach((name, classes) -> new Comparison(classes).printChangesBy(name + ".*.* = proceed"));
    }

    /** Leaves out the packages that have no code for a rule to cover. */
    private static Map<String, List<Class<?>>> classesByPackage(String path) throws IOException {
        Map<String, List<Class<?>>> packages = new TreeMap<>();
        try (JarFile jar = new JarFile(path)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().matches("[\\w/$]+\\.class")) {
                    add(entry.getName().replace(".class", "").replace('/', '.'), packages);
                }
            }
        }
        packages.values().removeIf(classes -> classes.stream().allMatch(Class::isInterface));
        return packages;
    }

    private static void add(String name, Map<String, List<Class<?>>> packages) {
        try {
            Class<?> type = Class.forName(name, false, WholeJar.class.getClassLoader());
            Snapshot.of(type);
            packages.computeIfAbsent(name.substring(0, name.lastIndexOf('.')), unused -> new ArrayList<>()).add(type);
        } catch (ClassNotFoundException | NoClassDefFoundError | TypeNotPresentException needsAnotherJar) {
            System.out.println("left out: " + name);
        }
    }
}
