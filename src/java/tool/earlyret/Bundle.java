package earlyret;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** What a class path entry holds if it is a Spring Boot jar or a WAR, packed or unpacked. */
final class Bundle {
    static final List<String> CLASS_FOLDERS = Arrays.asList("BOOT-INF/classes/", "WEB-INF/classes/");
    private static final List<String> JAR_FOLDERS =
            Arrays.asList("BOOT-INF/lib/", "WEB-INF/lib/", "WEB-INF/lib-provided/");
    private static final int MAX_JARS = 2000;
    private static final int MAX_JARS_MIB = 2048;
    private static final int MAX_CLASS_MIB = 64;

    final File entry;
    final List<URL> classFolders = new ArrayList<>();
    /** The names of the jars in an archive. */
    final List<String> packedJars = new ArrayList<>();
    private final List<File> unpackedJars = new ArrayList<>();

    Bundle(File entry) throws IOException {
        this.entry = entry;
        if (entry.isFile()) {
            readArchive();
        } else if (entry.exists()) {
            readFolder();
        } else {
            // The command line has found it.
            throw new IOException("the JVM cannot name " + entry + " in this locale; set LC_ALL to one with UTF-8");
        }
    }

    /** Each packed one is copied to the next of the scratch files, so its own name never becomes a path. */
    List<File> jars(Iterator<String> scratchFiles) throws IOException {
        List<File> jars = new ArrayList<>();
        for (File jar : unpackedJars) {
            contents(jar, jar.toString());
            jars.add(jar);
        }
        if (!packedJars.isEmpty()) {
            try (ZipFile archive = new ZipFile(entry)) {
                for (String name : packedJars) {
                    File copy = new File(scratchFiles.next());
                    copy(archive, archive.getEntry(name), copy);
                    contents(copy, name + " in " + entry);
                    jars.add(copy);
                }
            }
        }
        return jars;
    }

    private void readFolder() throws IOException {
        for (String name : CLASS_FOLDERS) {
            File folder = new File(entry, name);
            if (folder.isDirectory()) {
                classFolders.add(folder.toURI().toURL());
            }
        }
        for (String name : JAR_FOLDERS) {
            File folder = new File(entry, name);
            String[] files = folder.isDirectory() ? folder.list() : new String[0];
            if (files == null) {
                throw new IOException("cannot read " + folder);
            }
            Arrays.sort(files);
            for (String file : files) {
                if (file.endsWith(".jar")) {
                    unpackedJars.add(new File(folder, file));
                }
            }
        }
    }

    private void readArchive() throws IOException {
        List<? extends ZipEntry> files = contents(entry, entry.toString());
        for (String folder : CLASS_FOLDERS) {
            if (!below(folder, ".class", files).isEmpty()) {
                String archive = entry.toURI().toString().replace("!", "%21");
                classFolders.add(URI.create("jar:" + archive + "!/" + folder).toURL());
            }
        }
        long room = (long) MAX_JARS_MIB << 20;
        for (String folder : JAR_FOLDERS) {
            for (ZipEntry jar : below(folder, ".jar", files)) {
                packedJars.add(jar.getName());
                room -= jar.getSize();
                if (jar.getSize() < 0 || room < 0 || packedJars.size() > MAX_JARS) {
                    throw new IOException(entry + " holds more than " + MAX_JARS + " jars or " + MAX_JARS_MIB
                            + " MiB of them, which is the limit; unpack it and name the folder");
                }
            }
        }
    }

    private static List<ZipEntry> below(String folder, String suffix, List<? extends ZipEntry> files) {
        List<ZipEntry> found = new ArrayList<>();
        for (ZipEntry file : files) {
            if (file.getName().startsWith(folder) && file.getName().endsWith(suffix)) {
                found.add(file);
            }
        }
        return found;
    }

    /** It refuses a damaged jar, which a class loader would pass over in silence. */
    static List<? extends ZipEntry> contents(File jar, String name) throws IOException {
        try (ZipFile archive = new ZipFile(jar)) {
            List<? extends ZipEntry> files = Collections.list(archive.entries());
            for (ZipEntry each : below("", ".class", files)) {
                if (each.getSize() > MAX_CLASS_MIB << 20) {
                    throw new ZipException(each + " is over " + MAX_CLASS_MIB + " MiB, which is the limit");
                }
            }
            return files;
        } catch (IOException | IllegalArgumentException damaged) {
            throw new IOException(name + " is not a jar that can be read: " + damaged.getMessage(), damaged);
        }
    }

    /** It stops at the size that the archive states, which is what the limit was applied to. */
    private void copy(ZipFile archive, ZipEntry jar, File copy) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(archive.getInputStream(jar), new CRC32());
                OutputStream out = new FileOutputStream(copy)) {
            byte[] buffer = new byte[1 << 16];
            long left = jar.getSize();
            for (int count; left >= 0 && (count = in.read(buffer)) > 0; left -= count) {
                out.write(buffer, 0, count);
            }
            if (left != 0 || in.getChecksum().getValue() != jar.getCrc()) {
                throw new ZipException("it is damaged");
            }
        } catch (IOException failure) {
            throw new IOException("cannot unpack " + jar + " in " + entry + ": " + failure.getMessage(), failure);
        }
    }
}
