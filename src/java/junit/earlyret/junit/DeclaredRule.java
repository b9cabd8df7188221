package earlyret.junit;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One {@link ForceReturn}, and whether it has fired in the tests that it covers, which may run in parallel. */
final class DeclaredRule {
    private final ForceReturn annotation;
    private boolean fired;
    private String whyNeverFired;

    private DeclaredRule(ForceReturn annotation) {
        this.annotation = annotation;
    }

    /** The rules of a method or a class, nearest first. */
    static List<DeclaredRule> of(AnnotatedElement element) {
        List<DeclaredRule> rules = new ArrayList<>();
        collect(element, new HashSet<>(), rules);
        return rules;
    }

    // JUnit's own search lists a superclass first and drops equal annotations, but order and repeats matter to rules.
    private static void collect(AnnotatedElement element, Set<AnnotatedElement> seen, List<DeclaredRule> rules) {
        if (element == null || !seen.add(element)) {
            return;
        }
        for (ForceReturn annotation : element.getDeclaredAnnotationsByType(ForceReturn.class)) {
            rules.add(new DeclaredRule(annotation));
        }
        for (Annotation composed : element.getDeclaredAnnotations()) {
            collect(composed.annotationType(), seen, rules);
        }
        if (element instanceof Class<?>) {
            Class<?> type = (Class<?>) element;
            collect(type.getSuperclass(), seen, rules);
            for (Class<?> implemented : type.getInterfaces()) {
                collect(implemented, seen, rules);
            }
        }
    }

    Stub arm() {
        String rule = annotation.value();
        return annotation.thisThreadOnly() ? EarlyReturn.forceOnThisThread(rule) : EarlyReturn.force(rule);
    }

    /** Notes what became of the rule in one test. A test that was cut short may just not have reached the call. */
    synchronized void observe(Stub stub, boolean testRanToItsEnd) {
        if (stub.fired() > 0) {
            fired = true;
        } else if (testRanToItsEnd) {
            whyNeverFired = stub.whyNeverFired().orElse(null);
        }
    }

    /** Present if the rule had its chance and never fired. */
    synchronized Optional<String> complaint() {
        return fired || whyNeverFired == null ? Optional.empty()
                : Optional.of("@ForceReturn(\"" + annotation.value() + "\") never fired: " + whyNeverFired);
    }
}
