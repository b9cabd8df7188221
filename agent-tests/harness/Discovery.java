package harness;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Compiles a folder of {@code tests/} and finds its tests. */
final class Discovery {
    private Discovery() {}

    static List<Variant> variants(Workspace workspace, Path folder, Set<Mode> modes) throws ClassNotFoundException {
        String name = folder.getFileName().toString();
        Path classes = Javac.compile(Disk.find(folder, ".java"), workspace.work.resolve("tests").resolve(name),
                "-cp", System.getProperty("java.class.path"), "-sourcepath", workspace.sources.toString());
        ClassLoader loader = new URLClassLoader(new URL[] {Disk.unchecked(() -> classes.toUri().toURL())});
        List<Variant> variants = new ArrayList<>();
        for (String className : Disk.classNames(classes)) {
            if (className.startsWith("tests." + name + ".")) {
                collect(Class.forName(className, false, loader), modes, variants);
            }
        }
        variants.sort(Comparator.comparing(Variant::toString));
        return variants;
    }

    private static void collect(Class<?> type, Set<Mode> modes, List<Variant> variants) {
        for (Method method : type.getDeclaredMethods()) {
            if (method.isAnnotationPresent(Test.class)) {
                Check.that(TestCase.class.isAssignableFrom(type) && Modifier.isPublic(type.getModifiers())
                        && Modifier.isPublic(method.getModifiers()), method + " must be public, in a public TestCase");
                variants.addAll(Variant.of(type.asSubclass(TestCase.class), method, modes));
            }
        }
    }
}
