package harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** One compiled folder of {@code programs/}, with the classes that it uses from other folders. */
public final class Programs {
    public final Path classes;
    public final Path jar;

    /** Classes that are in {@code output} already, from another compiler, go into the jar too. */
    Programs(Path sourceRoot, Path folder, List<Path> classPath, Path output) {
        List<Path> sources = Disk.list(folder).stream()
                .filter(file -> file.toString().endsWith(".java"))
                .collect(Collectors.toList());
        List<String> options = new ArrayList<>(
                Arrays.asList("-g", "-sourcepath", sourceRoot.toString(), "-cp", Disk.searchPath(classPath)));
        classes = Javac.compile(sources, output, options.toArray(new String[0]));
        Path manifest = folder.resolve("MANIFEST.MF");
        if (Files.exists(manifest)) {
            Disk.write(classes.resolve("META-INF/MANIFEST.MF"), Disk.read(manifest));
        }
        jar = Disk.jar(classes, output.resolveSibling(output.getFileName() + ".jar"));
    }
}
