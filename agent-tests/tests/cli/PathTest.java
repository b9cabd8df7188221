package tests.cli;

import harness.Check;
import harness.Child;
import harness.Command;
import harness.Disk;
import harness.Engine;
import harness.Platform;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** {@code path}, and the cache that it unpacks to. */
public final class PathTest extends TestCase {
    @Test(engines = Engine.AUTO)
    public void unpacksToAPrivateCacheWhateverTheUmask() throws IOException {
        Path library = printed(inNewCache(command("sh", "-c", "umask 0; exec \"$0\" path", binary().toString())));
        Path own = cache().resolve("earlyret");
        expectBelow(own, library);
        expectBelow(own, printed(inNewCache(earlyret("path", "--jar"))));
        Check.equal("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(own)), "permissions");
    }

    @Test(engines = Engine.AUTO, platforms = Platform.LINUX)
    public void theDefaultCacheIsInTheHomeDirectory() {
        Path home = Disk.directory(directory().resolve("home"));
        Path own = home.resolve(".cache/earlyret");
        expectBelow(own, printed(earlyret("path").env("HOME", home.toString()).unset("XDG_CACHE_HOME")));
        expectBelow(own, printed(earlyret("path").env("HOME", home.toString()).env("XDG_CACHE_HOME", "")));
    }

    @Test(engines = Engine.AUTO)
    public void concurrentCallersEachGetAWholeFile() {
        List<Child> children = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            children.add(inNewCache(command("sh", "-c", "echo ready; read go; cmp \"$(\"$0\" path)\" \"$1\"",
                    binary().toString(), agentLibrary().toString())).start());
        }
        children.forEach(child -> child.awaitLine("ready"));
        children.forEach(child -> child.send("go"));
        children.forEach(child -> child.finish().expectStatus(0).expectQuiet());
    }

    @Test(engines = Engine.AUTO)
    public void aTruncatedCopyIsReplaced() throws IOException {
        Path library = printed(inNewCache(earlyret("path")));
        byte[] whole = Files.readAllBytes(library);
        Files.delete(library);
        Disk.write(library, Arrays.copyOf(whole, 100));
        byte[] repaired = Files.readAllBytes(printed(inNewCache(earlyret("path"))));
        Check.that(Arrays.equals(whole, repaired), "the damaged library was handed out");
    }

    @Test(engines = Engine.AUTO)
    public void aCacheThatCannotBeMadeIsNamed() {
        earlyret("path").env("XDG_CACHE_HOME", file("plain-file").toString()).run().expectRefusal("plain-file");
    }

    @Test(engines = Engine.AUTO)
    public void theJarHoldsJava8ClassesAndNoneOfJunits() throws IOException {
        try (JarFile jar = new JarFile(agentJar().toFile())) {
            Check.that(jar.getEntry("earlyret/junit/ForceReturn.class") != null, "no JUnit extension in the jar");
            for (JarEntry entry : Collections.list(jar.entries())) {
                Check.lacks(entry.getName(), "org/junit");
                if (entry.getName().endsWith(".class")) {
                    DataInputStream header = new DataInputStream(jar.getInputStream(entry));
                    Check.equal(52, header.readLong() & 0xffff, "class version of " + entry);
                }
            }
        }
    }

    private Path cache() {
        return directory().resolve("my cache");
    }

    private Command inNewCache(Command command) {
        return command.env("XDG_CACHE_HOME", cache().toString());
    }

    private static Path printed(Command command) {
        List<String> lines = Result.lines(command.run().expectStatus(0).expectQuiet().out);
        Check.equal(1, lines.size(), "lines of output");
        return Paths.get(lines.get(0));
    }

    private static void expectBelow(Path directory, Path file) {
        Check.that(file.startsWith(directory) && Files.isRegularFile(file), file + " is not a file in " + directory);
    }
}
