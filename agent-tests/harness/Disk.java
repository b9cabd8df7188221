package harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** File operations without checked exceptions. Text is UTF-8. */
public final class Disk {
    /** An action that may fail with an {@link IOException}. */
    public interface Io<T> {
        T run() throws IOException;
    }

    private Disk() {}

    public static <T> T unchecked(Io<T> action) {
        try {
            return action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String read(Path file) {
        return new String(unchecked(() -> Files.readAllBytes(file)), StandardCharsets.UTF_8);
    }

    public static Path write(Path file, String text) {
        return write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    public static Path write(Path file, byte[] bytes) {
        directory(file.getParent());
        return unchecked(() -> Files.write(file, bytes));
    }

    public static Path directory(Path directory) {
        return unchecked(() -> Files.createDirectories(directory));
    }

    /** The files at any depth whose names end in the suffix, sorted. */
    public static List<Path> find(Path directory, String suffix) {
        try (Stream<Path> all = unchecked(() -> Files.walk(directory))) {
            return all.filter(path -> Files.isRegularFile(path) && path.toString().endsWith(suffix))
                    .sorted()
                    .collect(Collectors.toList());
        }
    }

    /** A directory's own entries, sorted. */
    public static List<Path> list(Path directory) {
        try (Stream<Path> entries = unchecked(() -> Files.list(directory))) {
            return entries.sorted().collect(Collectors.toList());
        }
    }

    /** Copies a directory's files into another, and returns that. */
    public static Path copy(Path from, Path to) {
        for (Path file : find(from, "")) {
            write(to.resolve(from.relativize(file)), unchecked(() -> Files.readAllBytes(file)));
        }
        return to;
    }

    public static void delete(Path tree) {
        if (Files.exists(tree)) {
            try (Stream<Path> all = unchecked(() -> Files.walk(tree))) {
                all.sorted(Comparator.reverseOrder()).forEach(path -> unchecked(() -> deleteOnceFree(path)));
            }
        }
    }

    /** Windows keeps a process's files and directory in use for a moment after it has ended. */
    private static boolean deleteOnceFree(Path path) throws IOException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
        while (true) {
            try {
                return Files.deleteIfExists(path);
            } catch (FileSystemException inUse) {
                if (Platform.CURRENT != Platform.WINDOWS || System.nanoTime() - deadline > 0) {
                    throw inUse;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            }
        }
    }

    /** Packs a directory's files, its META-INF/MANIFEST.MF included if it has one. */
    public static Path jar(Path directory, Path jar) {
        return unchecked(() -> {
            try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
                for (Path file : find(directory, "")) {
                    out.putNextEntry(new JarEntry(entryName(directory, file)));
                    Files.copy(file, out);
                }
            }
            return jar;
        });
    }

    public static String searchPath(Collection<Path> entries) {
        return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    /** The file's path below the directory, with the slashes that a jar has. */
    public static String entryName(Path directory, Path file) {
        return directory.relativize(file).toString().replace(File.separatorChar, '/');
    }

    /** The binary names of the classes compiled into a directory. */
    public static List<String> classNames(Path classes) {
        return find(classes, ".class").stream()
                .map(file -> entryName(classes, file).replaceFirst("\\.class$", "").replace('/', '.'))
                .collect(Collectors.toList());
    }
}
