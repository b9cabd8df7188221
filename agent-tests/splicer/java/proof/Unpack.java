package proof;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.stream.Stream;

/** Copies classes to a directory and prints their names: {@code DIR module NAME} or {@code DIR jar FILE PACKAGE}. */
public final class Unpack {
    private Unpack() {}

    public static void main(String[] args) throws IOException {
        Path directory = Paths.get(args[0]);
        if (args[1].equals("module")) {
            Path module = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", args[2]);
            copy(module, module, directory);
        } else {
            Path jar = FileSystems.newFileSystem(Paths.get(args[2]), (ClassLoader) null).getPath("/");
            copy(jar, jar.resolve(args[3]), directory);
        }
    }

    private static void copy(Path root, Path start, Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(start)) {
            for (Path file : files.toArray(Path[]::new)) {
                String name = root.relativize(file).toString();
                if (name.endsWith(".class") && !name.equals("module-info.class")) {
                    Path target = directory.resolve(name);
                    Files.createDirectories(target.getParent());
                    Files.write(target, Files.readAllBytes(file));
                    System.out.println(name.substring(0, name.lastIndexOf('.')).replace('/', '.'));
                }
            }
        }
    }
}
