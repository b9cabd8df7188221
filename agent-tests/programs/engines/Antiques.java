package programs.engines;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** Prints the {@link Antique} that each argument's directory holds. */
public final class Antiques {
    private Antiques() {}

    public static void main(String[] directories) throws Exception {
        for (String directory : directories) {
            try (URLClassLoader loader = new URLClassLoader(new URL[] {new File(directory).toURI().toURL()}, null)) {
                System.out.println(loader.loadClass("programs.engines.Antique").getConstructor().newInstance());
            }
        }
    }
}
