package programs.copies;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** Adds each line that is a rule through a new class loader's copy of the jar, and answers with its numbers. */
public final class Loaders {
    private static final List<Object> STUBS = new ArrayList<>();

    private Loaders() {}

    static int first() {
        return 1;
    }

    static int second() {
        return 2;
    }

    public static void main(String[] arguments) throws Exception {
        URL[] jar = {Paths.get(arguments[0]).toUri().toURL()};
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        System.out.println("ready");
        for (String line; (line = input.readLine()) != null; ) {
            if (line.contains("=")) {
                Class<?> api = Class.forName("earlyret.EarlyReturn", true, new URLClassLoader(jar));
                STUBS.add(api.getMethod("force", String.class).invoke(null, line));
            }
            System.out.println(first() + " " + second());
        }
    }
}
