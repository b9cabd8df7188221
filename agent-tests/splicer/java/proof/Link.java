package proof;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;

/**
 * Links each class named in a file, without initialising it, and prints one line for each. The classes come from the
 * boot loader, or from the directory in the property {@code proof.classes}.
 */
public final class Link {
    private Link() {}

    public static void main(String[] args) throws IOException {
        String directory = System.getProperty("proof.classes");
        URL[] path = directory == null ? new URL[0] : new URL[] {Paths.get(directory).toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path)) {
            for (String name : Files.readAllLines(Paths.get(args[0]))) {
                System.out.println(link(name, loader));
            }
        }
    }

    private static String link(String name, ClassLoader loader) {
        try {
            // HotSpot links, and so verifies, a class before it lists the members.
            Class.forName(name, false, loader).getConstructors();
            return "linked";
        } catch (ClassNotFoundException | LinkageError e) {
            return e.toString().replace('\n', ' ');
        }
    }
}
