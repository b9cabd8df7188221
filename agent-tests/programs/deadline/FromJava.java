package programs.deadline;

import earlyret.EarlyReturn;
import earlyret.RuleException;
import earlyret.Stub;

/** Deadlines from the Java API. */
public final class FromJava {
    private FromJava() {}

    public static void main(String[] args) throws InterruptedException {
        try (Stub regex = EarlyReturn.force("java.util.regex.Matcher.matches = true timeout 500ms");
                Stub given = EarlyReturn.forceOnThisThread("programs.deadline.Late.spins timeout 20ms", "given")) {
            System.out.println(Clauses.matches() + " " + Late.spins() + " " + regex.fired() + " " + given.fired());
        }
        try {
            EarlyReturn.on("programs.deadline.Late.spins timeout 1s").returns("stubbed").close();
        } catch (RuleException refused) {
            System.out.println(refused.getMessage());
        }
    }
}
