package programs;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** The program's end of a talk with the driver: one line of answer for each line of standard input. */
public final class Commands {
    public interface Handler {
        Object answer(String command) throws Exception;
    }

    private Commands() {}

    /** Exits at the end of input or on a failure, whatever other threads are doing. */
    public static void serve(Handler handler) {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
            for (String command = in.readLine(); command != null; command = in.readLine()) {
                System.out.println(command.equals("pid") ? pid() : handler.answer(command));
            }
        } catch (Exception | Error failure) {
            die(failure);
        }
        System.exit(0);
    }

    static String pid() throws IOException {
        return new File("/proc/self").getCanonicalFile().getName();
    }

    static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setUncaughtExceptionHandler((dead, failure) -> die(failure));
        thread.start();
        return thread;
    }

    private static void die(Throwable failure) {
        failure.printStackTrace();
        Runtime.getRuntime().halt(1);
    }
}
