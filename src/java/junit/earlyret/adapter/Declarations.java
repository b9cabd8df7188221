package earlyret.adapter;

import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the annotations of one method or one class ask for, and whether their rules have fired so far. */
public final class Declarations {
    /** Nearest first. */
    final List<DeclaredRule> rules = new ArrayList<>();
    /** The nearest, or null. */
    FakeTime time;

    private Declarations() {}

    /** Reads a method, or a class and its supertypes. */
    public static Declarations of(AnnotatedElement element) {
        Declarations found = new Declarations();
        found.collect(element, new HashSet<>());
        return found;
    }

    /** Reads the annotations of a method. */
    public static Declarations of(Collection<Annotation> annotations) {
        Declarations found = new Declarations();
        found.collect(annotations, new HashSet<>());
        return found;
    }

    // JUnit's own search lists a superclass first and drops equal annotations, but order and repeats matter to rules.
    private void collect(AnnotatedElement element, Set<AnnotatedElement> seen) {
        if (element == null || !seen.add(element)) {
            return;
        }
        collect(Arrays.asList(element.getDeclaredAnnotations()), seen);
        if (element instanceof Class<?>) {
            Class<?> type = (Class<?>) element;
            collect(type.getSuperclass(), seen);
            for (Class<?> implemented : type.getInterfaces()) {
                collect(implemented, seen);
            }
        }
    }

    private void collect(Collection<Annotation> annotations, Set<AnnotatedElement> seen) {
        for (Annotation annotation : annotations) {
            if (annotation instanceof ForceReturn) {
                rules.add(new DeclaredRule((ForceReturn) annotation));
            } else if (annotation instanceof ForceReturn.List) {
                for (ForceReturn repeated : ((ForceReturn.List) annotation).value()) {
                    rules.add(new DeclaredRule(repeated));
                }
            } else if (annotation instanceof FakeTime && time == null) {
                time = (FakeTime) annotation;
            }
        }
        for (Annotation composed : annotations) {
            collect(composed.annotationType(), seen);
        }
    }

    /** Whether there is neither a rule nor a time. */
    public boolean isEmpty() {
        return rules.isEmpty() && time == null;
    }

    /** Whether there is a {@link FakeTime}. */
    public boolean movesTheClock() {
        return time != null;
    }

    /** Whether a test has passed, and some rule has yet to fire. */
    public boolean hasUnfiredRule() {
        return rules.stream().anyMatch(rule -> rule.complaint().isPresent());
    }

    /** For rules that cannot be judged, so that one disabled test does not hide them for good. */
    public void warnOfUnfired() {
        for (DeclaredRule rule : rules) {
            rule.complaint().ifPresent(complaint -> System.err.println("earlyret: warning: " + complaint
                    + " That fails no test, since not all that it covers ran and passed."));
        }
    }

    /** Fails for each rule that has not fired. Call it only once all the tests that these cover have passed. */
    public static void expectFired(Collection<Declarations> complete) {
        List<String> complaints = new ArrayList<>();
        for (Declarations declarations : complete) {
            declarations.rules.forEach(rule -> rule.complaint().ifPresent(complaints::add));
        }
        if (!complaints.isEmpty()) {
            throw new AssertionError(String.join("\n", complaints));
        }
    }
}
