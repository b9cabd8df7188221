package programs.reflection;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Prints each fact of reflection that classes lose or gain while a rule is in effect, or after it. */
final class Comparison {
    private final List<Class<?>> classes;
    final Set<String> before;

    Comparison(List<Class<?>> classes) {
        this.classes = classes;
        before = facts();
    }

    void printChangesBy(String rule) {
        Stub stub = EarlyReturn.force(rule);
        printChanges("during");
        stub.close();
        printChanges("after");
    }

    private void printChanges(String when) {
        Set<String> now = facts();
        before.stream().filter(fact -> !now.contains(fact)).forEach(fact -> print("lost", when, fact));
        now.stream().filter(fact -> !before.contains(fact)).forEach(fact -> print("gained", when, fact));
    }

    private static void print(String change, String when, String fact) {
        System.out.println("changed: " + change + " " + when + " the rule: " + fact);
    }

    private Set<String> facts() {
        Set<String> facts = new TreeSet<>();
        classes.forEach(type -> facts.addAll(Snapshot.of(type)));
        return facts;
    }
}
