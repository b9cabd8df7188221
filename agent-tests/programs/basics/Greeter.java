package programs.basics;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** Greets each argument, then each line of its input. */
public final class Greeter {
    private Greeter() {}

    static String greet(String name) {
        return "hello " + name;
    }

    static int neverCalled() {
        return 1;
    }

    public static void main(String[] names) throws IOException {
        for (String name : names) {
            System.out.println(greet(name));
        }
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String name; (name = input.readLine()) != null; ) {
            System.out.println(greet(name));
        }
    }
}
