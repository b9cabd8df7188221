package programs.clock;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.concurrent.Callable;

/** Answers each line of input, which is the simple name of a {@link Callable} in this package. */
public final class Questions {
    private Questions() {}

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        System.out.println("ready");
        for (String line; (line = in.readLine()) != null; ) {
            Object question = Class.forName("programs.clock." + line).getConstructor().newInstance();
            System.out.println(((Callable<?>) question).call());
        }
    }
}
