package programs.docs;

import earlyret.EarlyReturn;
import earlyret.RuleException;
import earlyret.Stub;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Runs the rows of a table, and prints a line for each. */
public final class Rows {
    private static int current;

    private Rows() {}

    /** For Byteman, whose rules are all loaded at once, and each keep to their own row. */
    public static boolean isAt(int row) {
        return current == row;
    }

    public static void run(boolean withRules, String[] rules, Supplier<String> calls) {
        current++;
        List<Stub> stubs = new ArrayList<>();
        try {
            for (String rule : withRules ? rules : new String[0]) {
                stubs.add(EarlyReturn.force(rule));
            }
            System.out.println(calls.get());
        } catch (RuleException rejection) {
            System.out.println("rejected: " + rejection.getMessage().replace('\n', ' '));
        } finally {
            stubs.forEach(Stub::close);
        }
    }
}
