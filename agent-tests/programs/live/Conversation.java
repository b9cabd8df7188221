package programs.live;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** Prints "ready", then answers each line of the input with one line. */
public final class Conversation {
    /** Answers one line, split at its spaces. */
    public interface Handler {
        Object answer(String[] words) throws Exception;
    }

    private Conversation() {}

    public static void hold(Handler handler) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        System.out.println("ready");
        for (String line; (line = input.readLine()) != null; ) {
            System.out.println(handler.answer(line.split(" ")));
        }
    }
}
