package tests.cli;

import harness.Check;
import harness.Command;
import harness.Disk;
import harness.Engine;
import harness.Javac;
import harness.Test;
import harness.TestCase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** {@code check} and {@code methods} on Spring Boot jars and WARs. */
public final class BundlesTest extends TestCase {
    private static final String SCRIPT = "#!/bin/sh\nexec java -jar \"$0\" \"$@\"\n";
    /** Where an entry of the central directory has these. */
    private static final int CRC = 16;
    private static final int SIZE = 24;

    @Test(engines = Engine.AUTO)
    public void readsTheClassesAndTheNestedJars() throws IOException {
        Path classes = Javac.compile(Arrays.asList(
                file("Shop.java", "package app; class Shop extends lib.Till { int price(int item) { return 0; } }"),
                file("Till.java", "package lib; public class Till implements api.Open { void pay(long cents) {} }"),
                file("Open.java", "package api; public interface Open { default boolean isOpen() { return true; } }")),
                directory().resolve("classes"), "-g");
        Map<String, byte[]> boot = bundle(classes, "BOOT-INF/classes/", "BOOT-INF/lib/", "BOOT-INF/lib/");
        Map<String, byte[]> war = bundle(classes, "WEB-INF/classes/", "WEB-INF/lib/", "WEB-INF/lib-provided/");
        write("my app!/boot.jar", zip("", boot));
        write("launched.jar", zip(SCRIPT, boot));
        write("app.war", zip("", war));
        boot.forEach((name, bytes) -> write("boot/" + name, bytes));
        war.forEach((name, bytes) -> write("war/" + name, bytes));
        for (String entry : new String[] {"my app!/boot.jar", "launched.jar", "app.war", "boot", "war"}) {
            run("check", entry, "-e", "app.Shop.price = item", "-e", "lib.Till.pay = void when cents > 0",
                    "-e", "app.Shop.isOpen = false").run().expectStatus(0).expectQuiet()
                    .expectOutLine("api.Open.isOpen()Z");
        }
        for (String entry : new String[] {"launched.jar", "war"}) {
            run("methods", entry, "*.*.p*").run().expectStatus(0).expectOutLine("app.Shop.price(int)", "item")
                    .expectOutLine("lib.Till.pay(long)", "cents");
        }
        expectNothingLeft();
    }

    @Test(engines = Engine.AUTO)
    public void anEntrysNameIsNeverAPath() throws IOException {
        byte[] jar = Files.readAllBytes(programs("programs.listing").jar);
        write("app.jar", zip("", Collections.singletonMap("BOOT-INF/lib/../../../escaped.jar", jar)));
        run("methods", "app.jar", "programs.listing.Catalog.rating").run().expectStatus(0).expectOutLine("rating()");
        Check.equal(Collections.emptyList(), Disk.find(directory(), "escaped.jar"), "files");
        expectNothingLeft();
    }

    @Test(engines = Engine.AUTO)
    public void refusesWhatIsDamagedOrHuge() throws IOException {
        byte[] jar = zip("", Collections.singletonMap("a/B.class", new byte[100]));
        byte[] sound = holding(jar);
        expectRefusal(Arrays.copyOf(sound, sound.length / 2), "app.war", "not a jar");
        expectRefusal(holding(new byte[100]), "WEB-INF/lib/a.jar in", "app.war", "not a jar");
        expectRefusal(stating(sound, CRC, 1), "WEB-INF/lib/a.jar in", "damaged");
        expectRefusal(stating(holding(new byte[1 << 20]), SIZE, 10), "WEB-INF/lib/a.jar in", "damaged");
        expectRefusal(stating(sound, SIZE, 3 << 30), "app.war", "2048 MiB", "limit");
        expectRefusal(holding(stating(jar, SIZE, 1 << 30)), "a/B.class", "64 MiB", "limit");
        Map<String, byte[]> many = new LinkedHashMap<>();
        for (int number = 0; number <= 2000; number++) {
            many.put("WEB-INF/lib/" + number + ".jar", jar);
        }
        expectRefusal(zip("", many), "2000 jars", "limit");
        write("unpacked/WEB-INF/lib/a.jar", new byte[100]);
        run("methods", "unpacked", "a.B").run().expectRefusal(Paths.get("WEB-INF/lib/a.jar") + " is not a jar");
        write("app.war", sound);
        run("methods", "app.war", "a.B").env("TMPDIR", "/absent").run().expectRefusal("/absent", "TMPDIR");
        expectNothingLeft();
    }

    private void expectRefusal(byte[] war, String... fragments) {
        write("app.war", war);
        run("methods", "app.war", "a.B").run().expectRefusal(fragments);
    }

    private void expectNothingLeft() {
        Check.equal(Collections.emptyList(), Disk.list(scratch()), "scratch files");
    }

    private Command run(String command, String classPath, String... arguments) {
        return earlyret(command, "--class-path", classPath).args(arguments).env("TMPDIR", scratch().toString());
    }

    private Path scratch() {
        return Disk.directory(directory().resolve("a/b/scratch"));
    }

    private void write(String name, byte[] bytes) {
        Disk.write(directory().resolve(name), bytes);
    }

    private static Map<String, byte[]> bundle(Path classes, String own, String libraries, String provided)
            throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put(own + "app/Shop.class", Files.readAllBytes(classes.resolve("app/Shop.class")));
        files.put(libraries + "till.jar", jarOf(classes, "lib/Till.class"));
        files.put(provided + "api.jar", jarOf(classes, "api/Open.class"));
        return files;
    }

    private static byte[] jarOf(Path classes, String name) throws IOException {
        return zip("", Collections.singletonMap(name, Files.readAllBytes(classes.resolve(name))));
    }

    private static byte[] holding(byte[] jar) throws IOException {
        return zip("", Collections.singletonMap("WEB-INF/lib/a.jar", jar));
    }

    /** Changes a field of the archive's last entry. */
    private static byte[] stating(byte[] zip, int field, int value) {
        int entry = new String(zip, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2");
        return ByteBuffer.wrap(zip.clone()).order(ByteOrder.LITTLE_ENDIAN).putInt(entry + field, value).array();
    }

    private static byte[] zip(String inFront, Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(inFront.getBytes(StandardCharsets.UTF_8));
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
