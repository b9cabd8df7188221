package programs.values;

import earlyret.EarlyReturn;
import earlyret.RuleException;
import earlyret.Stub;
import java.util.Set;
import java.util.TreeSet;

/** Adds one deep rule on stacks of many sizes, and prints each outcome once. */
public final class SmallStacks {
    private static final Set<String> OUTCOMES = new TreeSet<>();

    private SmallStacks() {}

    static int value() {
        return 0;
    }

    public static void main(String[] args) throws InterruptedException {
        String value = "1";
        for (int level = 0; level < 62; level++) {
            value = "Math.abs(" + value + " + 0 + 0)";
        }
        String rule = "programs.values.SmallStacks.value = " + value;
        // From the smallest up, since a thread may be given the larger stack of one that has ended.
        for (int kibibytes = 160; kibibytes < 6000; kibibytes = kibibytes * 8 / 7) {
            Thread thread = new Thread(null, () -> add(rule), "small", kibibytes << 10);
            thread.start();
            thread.join();
        }
        System.out.println(OUTCOMES);
    }

    private static void add(String rule) {
        try (Stub stub = EarlyReturn.force(rule)) {
            OUTCOMES.add(String.valueOf(value() * stub.fired()));
        } catch (RuleException refusal) {
            String message = refusal.getMessage();
            OUTCOMES.add(message.contains("too little stack") ? "refused for its stack" : message);
        }
    }
}
