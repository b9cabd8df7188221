package earlyret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Locale;

/** Picks this platform's library out of the jar, and loads it from a temporary file. */
final class CarriedLibrary {
    private static final String FOLDER = "native/";
    /** Of a copy's name. The command line knows a deleted copy by it. */
    private static final String PREFIX = "libearlyret";
    /** By then the JVM that wrote a copy has loaded it. */
    private static final long LEFT_OVER_MILLIS = 10 * 60 * 1000;

    private CarriedLibrary() {}

    /** The jar has no library for this platform. */
    static final class NotCarried extends IOException {
        private static final long serialVersionUID = 1;

        NotCarried(String platform, String carried) {
            super("this earlyret.jar has no library for " + platform + ", only for " + carried + "; take the jar of a"
                    + " release that has one, or build earlyret on this platform if it is Linux, macOS or Windows");
        }
    }

    static void load() throws IOException {
        String platform = processor() + "-" + system();
        String name = System.mapLibraryName("earlyret");
        try (InputStream library = CarriedLibrary.class.getResourceAsStream(FOLDER + platform + "/" + name)) {
            if (library == null) {
                throw new NotCarried(platform, carriedPlatforms());
            }
            loadCopy(library, name.substring(name.lastIndexOf('.')));
        }
    }

    private static String system() {
        String name = System.getProperty("os.name").toLowerCase(Locale.ROOT).replace(" ", "");
        if (name.startsWith("windows")) {
            return "windows";
        } else if (name.startsWith("mac")) {
            return "macos";
        }
        return name.equals("linux") && runsOnMusl() ? "linux-musl" : name;
    }

    /** As Rust names it. */
    private static String processor() {
        String name = System.getProperty("os.arch");
        switch (name) {
            case "amd64":
                return "x86_64";
            case "arm64":
                return "aarch64";
            case "i386":
                return "x86";
            case "ppc64le":
                return "powerpc64";
            default:
                return name;
        }
    }

    /** By what this process has loaded, since a system may have both C libraries. */
    private static boolean runsOnMusl() {
        try (InputStream mappings = new FileInputStream("/proc/self/maps")) {
            String text = read(mappings);
            return text.contains("/ld-musl-") || text.contains("musl/libc.so");
        } catch (IOException | SecurityException hidden) {
            return false;
        }
    }

    private static String carriedPlatforms() throws IOException {
        try (InputStream list = CarriedLibrary.class.getResourceAsStream(FOLDER + "platforms")) {
            if (list == null) {
                throw new IOException("earlyret/" + FOLDER + " is not on the class path");
            }
            return read(list);
        }
    }

    private static void loadCopy(InputStream library, String suffix) throws IOException {
        // Written in place, so that it stays its owner's alone.
        Path copy = createPrivateFile(suffix).toAbsolutePath();
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                transfer(library, out);
            }
            System.load(copy.toString());
        } finally {
            if (!copy.toFile().delete()) {
                deleteLeftOvers(copy.toFile(), suffix);
            }
        }
    }

    /** Not {@code Files.createTempFile}, whose random name costs more than all the rest of loading the library. */
    private static Path createPrivateFile(String suffix) throws IOException {
        Path folder = Paths.get(System.getProperty("java.io.tmpdir"));
        // On Windows the folder is the user's own.
        FileAttribute<?>[] ownerOnly = folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(EnumSet.of(OWNER_READ, OWNER_WRITE))}
                : new FileAttribute<?>[0];
        for (long number = System.nanoTime(); ; number++) {
            try {
                return Files.createFile(folder.resolve(PREFIX + number + suffix), ownerOnly);
            } catch (FileAlreadyExistsException taken) {
                // Nothing that was there already is opened, not even through a link.
            }
        }
    }

    /** Windows deletes no library that is loaded, so each JVM deletes the copies of those that have ended. */
    private static void deleteLeftOvers(File own, String suffix) {
        // By the file's time, since this JVM's clock may have been moved.
        long now = own.lastModified();
        File folder = own.getParentFile();
        String[] names = folder.list();
        for (String name : names == null ? new String[0] : names) {
            File file = new File(folder, name);
            boolean isCopy = name.startsWith(PREFIX) && name.matches(PREFIX + "-?\\d+\\" + suffix);
            if (isCopy && now - file.lastModified() > LEFT_OVER_MILLIS) {
                file.delete();
            }
        }
    }

    private static String read(InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        transfer(in, bytes);
        return new String(bytes.toByteArray(), ISO_8859_1);
    }

    private static void transfer(InputStream in, OutputStream out) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int length; (length = in.read(buffer)) >= 0; ) {
            out.write(buffer, 0, length);
        }
    }
}
