package programs.docs;

import earlyret.EarlyReturn;
import java.io.IOException;

/** Says that it has started, waits for its input to end, and uses the Java API. */
public final class Waiting {
    private Waiting() {}

    public static void main(String[] arguments) throws IOException {
        System.out.println("started");
        System.in.read();
        EarlyReturn.force("programs.docs.Waiting.main = void").close();
    }
}
