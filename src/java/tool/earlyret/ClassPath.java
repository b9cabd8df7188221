package earlyret;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The user's class path, for {@code check} and {@code methods}. It is kept off the JVM's own, where the JDK would look
 * for service providers and run them.
 */
final class ClassPath {
    private static final String SUFFIX = ".class";

    private ClassPath() {}

    static ClassLoader loader(String path) throws IOException {
        String[] entries = path.split(File.pathSeparator);
        URL[] urls = new URL[entries.length];
        for (int i = 0; i < urls.length; i++) {
            File entry = new File(entries[i]);
            if (entry.isFile()) {
                // A class loader passes over a damaged jar in silence.
                open(entry).close();
            }
            urls[i] = entry.toURI().toURL();
        }
        return new URLClassLoader(urls);
    }

    /** The binary names of the classes on the path and in the JDK, one a line. */
    static String names(String path) throws IOException {
        Set<String> names = new TreeSet<>();
        String jdk8 = System.getProperty("sun.boot.class.path");
        if (jdk8 == null) {
            addBelow(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules"), 1, names);
        }
        for (String name : (jdk8 == null ? path : path + File.pathSeparator + jdk8).split(File.pathSeparator)) {
            File entry = new File(name);
            if (entry.isDirectory()) {
                addBelow(entry.toPath(), 0, names);
            } else if (entry.isFile()) {
                addArchive(entry, names);
            }
        }
        return String.join("\n", names);
    }

    private static ZipFile open(File archive) throws IOException {
        try {
            return new ZipFile(archive);
        } catch (IOException damaged) {
            throw new IOException(archive + " is not a jar: " + damaged.getMessage(), damaged);
        }
    }

    private static void addArchive(File archive, Set<String> names) throws IOException {
        try (ZipFile zip = open(archive)) {
            for (Enumeration<? extends ZipEntry> entries = zip.entries(); entries.hasMoreElements(); ) {
                add(entries.nextElement().getName(), names);
            }
        }
    }

    /** The first {@code skipped} folders below the root are no part of a package's name. */
    private static void addBelow(Path root, int skipped, Set<String> names) throws IOException {
        int start = root.getNameCount() + skipped;
        try (Stream<Path> tree = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            for (Iterator<Path> files = tree.iterator(); files.hasNext(); ) {
                Path file = files.next();
                if (file.getNameCount() > start) {
                    add(file.subpath(start, file.getNameCount()).toString(), names);
                }
            }
        }
    }

    /** A dash rules out {@code module-info} and what is under {@code META-INF}. */
    private static void add(String file, Set<String> names) {
        if (file.endsWith(SUFFIX) && !file.contains("-")) {
            names.add(file.substring(0, file.length() - SUFFIX.length()).replace('/', '.'));
        }
    }
}
