package programs;

import java.io.FileInputStream;
import java.io.IOException;

/** Prints one call's result and the process's status, and does nothing else that could dilute an agent's cost. */
public final class OneCall {
    private OneCall() {}

    public static void main(String[] args) throws IOException {
        System.out.println(Subject.ofInt(42));
        byte[] status = new byte[4096];
        try (FileInputStream in = new FileInputStream("/proc/self/status")) {
            System.out.write(status, 0, in.read(status));
        }
        System.out.flush();
    }
}
