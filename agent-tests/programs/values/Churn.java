package programs.values;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;

/** Takes a million forced strings and a million forced objects, and prints how much memory grew in KiB. */
public final class Churn {
    private Churn() {}

    static String text() {
        return null;
    }

    static List<Object> object() {
        return null;
    }

    public static void main(String[] unused) throws IOException {
        consume(100_000);
        heapKib();
        long resident = residentKib();
        long heap = heapKib();
        consume(900_000);
        System.out.println(heapKib() - heap);
        System.out.println(residentKib() - resident);
    }

    private static void consume(int calls) {
        for (int i = 0; i < calls; i++) {
            if (text().isEmpty() || object().size() != 1) {
                throw new IllegalStateException("wrong value in call " + i);
            }
        }
    }

    private static long heapKib() {
        System.gc();
        return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1024;
    }

    private static long residentKib() throws IOException {
        for (String line : Files.readAllLines(Paths.get("/proc/self/status"))) {
            if (line.startsWith("VmRSS:")) {
                return Long.parseLong(line.replaceAll("\\D", ""));
            }
        }
        throw new IOException("no VmRSS in /proc/self/status");
    }
}
