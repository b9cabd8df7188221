package mockito;

import driver.Bound;
import driver.Rounds;
import driver.Setup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import soak.StubMemory;

/** {@code run mockito}: the Java API beside Mockito. */
public final class Main {
    private static final List<String> PARTS = Arrays.asList("startup", "calls", "tests", "memory");

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(Arrays.asList(args));
        Rounds rounds = new Rounds(words);
        if (!PARTS.containsAll(words)) {
            Setup.exitWithUsage("the parts are " + PARTS);
        }
        List<String> parts = words.isEmpty() ? PARTS : words;
        System.out.println(Setup.describeMachine());
        if (!parts.stream().allMatch("memory"::equals)) {
            Bound.startTable(Library.mockitoName() + " / earlyret");
        }
        if (parts.contains("startup")) {
            Startup.measure(rounds);
        }
        if (parts.contains("calls")) {
            CallCost.measure(rounds);
        }
        if (parts.contains("tests")) {
            Suite.measure(rounds);
        }
        if (parts.contains("memory")) {
            StubMemory.run(false);
        }
    }
}
