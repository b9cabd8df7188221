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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/**
 * The user's class path, for {@code check} and {@code methods}. It is kept off the JVM's own, where the JDK would look
 * for service providers and run them.
 */
final class ClassPath {
    private static final String SUFFIX = ".class";
    /** Between the paths of a list. No path can hold it. */
    private static final String SEPARATOR = "\0";

    private final List<Bundle> entries = new ArrayList<>();
    /** The entries, and the jars in them. */
    private final List<File> files = new ArrayList<>();

    private ClassPath() {}

    static ClassPath read(String paths) throws IOException {
        ClassPath path = new ClassPath();
        for (String entry : paths.split(SEPARATOR)) {
            path.entries.add(new Bundle(new File(entry)));
        }
        return path;
    }

    int packedJars() {
        int count = 0;
        for (Bundle entry : entries) {
            count += entry.packedJars.size();
        }
        return count;
    }

    /** It needs an empty file for each of the {@link #packedJars}. */
    ClassLoader loader(String scratchPaths) throws IOException {
        Iterator<String> scratchFiles = Arrays.asList(scratchPaths.split(SEPARATOR)).iterator();
        List<URL> urls = new ArrayList<>();
        for (Bundle bundle : entries) {
            files.add(bundle.entry);
            urls.add(bundle.entry.toURI().toURL());
            urls.addAll(bundle.classFolders);
            for (File jar : bundle.jars(scratchFiles)) {
                files.add(jar);
                urls.add(jar.toURI().toURL());
            }
        }
        return new URLClassLoader(urls.toArray(new URL[0]));
    }

    /** The binary names of the classes of the {@link #loader} and of the JDK, one a line. */
    String names() throws IOException {
        Set<String> names = new TreeSet<>();
        List<File> searched = new ArrayList<>(files);
        String jdk8 = System.getProperty("sun.boot.class.path");
        if (jdk8 == null) {
            addBelow(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules"), 1, names);
        } else {
            for (String name : jdk8.split(File.pathSeparator)) {
                searched.add(new File(name));
            }
        }
        for (File file : searched) {
            if (file.isDirectory()) {
                addBelow(file.toPath(), 0, names);
            } else if (file.isFile()) {
                for (ZipEntry each : Bundle.contents(file, file.toString())) {
                    add(each.getName(), names);
                }
            }
        }
        return String.join("\n", names);
    }

    /** The first {@code skipped} folders below the root are no part of a package's name. */
    private static void addBelow(Path root, int skipped, Set<String> names) throws IOException {
        int start = root.getNameCount() + skipped;
        try (Stream<Path> tree = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            for (Iterator<Path> files = tree.iterator(); files.hasNext(); ) {
                Path file = files.next();
                if (file.getNameCount() > start) {
                    add(file.subpath(start, file.getNameCount()).toString().replace(File.separatorChar, '/'), names);
                }
            }
        }
    }

    /** A dash rules out {@code module-info} and what is under {@code META-INF}. */
    private static void add(String path, Set<String> names) {
        String file = path;
        for (String folder : Bundle.CLASS_FOLDERS) {
            if (path.startsWith(folder)) {
                file = path.substring(folder.length());
            }
        }
        if (file.endsWith(SUFFIX) && !file.contains("-")) {
            names.add(file.substring(0, file.length() - SUFFIX.length()).replace('/', '.'));
        }
    }
}
