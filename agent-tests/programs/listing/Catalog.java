package programs.listing;

import java.io.File;
import java.io.IOException;
import java.util.List;

/** For commands that must only look: running any of its code leaves a file named "ran" behind. */
public class Catalog implements Comparable<Catalog> {
    static {
        leaveTrace();
    }

    enum Kind {
        BOOK;

        static {
            leaveTrace();
        }
    }

    public static Catalog open() {
        leaveTrace();
        return new Catalog();
    }

    public List<String> find(long id, String... tags) { return null; }
    private synchronized int find(String title) { return 0; }
    Kind kind() { return null; }
    byte rating() { return 0; }
    native int checksum();

    @Override
    public int compareTo(Catalog other) { return 0; }

    private static void leaveTrace() {
        try {
            new File("ran").createNewFile();
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
