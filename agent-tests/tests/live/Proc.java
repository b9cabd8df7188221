package tests.live;

import harness.Check;
import harness.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** What Linux tells of a process. */
final class Proc {
    private Proc() {}

    static String status(String pid, String field) {
        return valueOf(Disk.read(Paths.get("/proc", pid, "status")), field);
    }

    /** A field of each thread's status. */
    static List<String> threads(String pid, String field) {
        List<String> values = new ArrayList<>();
        for (Path thread : Disk.list(Paths.get("/proc", pid, "task"))) {
            try {
                String status = String.join("\n", Files.readAllLines(thread.resolve("status")));
                values.add(valueOf(status, field));
            } catch (IOException endedMeanwhile) {
                continue;
            }
        }
        return values;
    }

    private static String valueOf(String status, String field) {
        return Check.lineWith(status, field + ":").split(":")[1].trim();
    }

    /** The process's own rows in a table of sockets such as "unix" or "tcp". */
    static List<String> sockets(String pid, String table) {
        Path file = Paths.get("/proc", pid, "net", table);
        String rows = Files.exists(file) ? Disk.read(file) : "";
        List<String> own = new ArrayList<>();
        for (Path descriptor : Disk.list(Paths.get("/proc", pid, "fd"))) {
            String opened = linkTarget(descriptor);
            if (opened.startsWith("socket:")) {
                own.addAll(Check.linesWith(rows, " " + opened.replaceAll("\\D", "") + " "));
            }
        }
        return own;
    }

    private static String linkTarget(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }
}
