package earlyret.junit;

import earlyret.adapter.Declarations;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * The tests that share the annotations of a method or a class. Jupiter closes the group after the last of them, by one
 * interface or the other according to its release, and a rule that fired in none then fails their container.
 */
@SuppressWarnings("deprecation")
final class TestGroup implements AutoCloseable, ExtensionContext.Store.CloseableResource {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(TestGroup.class);

    final Declarations declarations;
    private final AnnotatedElement element;
    /** Each as its class and its method. */
    private final Set<List<AnnotatedElement>> passed = ConcurrentHashMap.newKeySet();
    private volatile boolean inconclusive;

    private TestGroup(AnnotatedElement element) {
        this.element = element;
        declarations = Declarations.of(element);
    }

    /** The groups that a test is in, nearest first: its method's, its class's and its enclosing classes'. */
    static List<TestGroup> around(ExtensionContext test) {
        List<TestGroup> groups = new ArrayList<>();
        groups.add(isRepeated(test) ? shared(test, test.getRequiredTestMethod())
                : new TestGroup(test.getRequiredTestMethod()));
        for (ExtensionContext level = test; level != null; level = level.getParent().orElse(null)) {
            AnnotatedElement element = level.getElement().orElse(null);
            if (element instanceof Class<?> && groups.get(groups.size() - 1).element != element) {
                groups.add(shared(level, element));
            }
        }
        return groups;
    }

    /** Whether the test is an invocation of a template, or is inside one, as in a parameterized class. */
    static boolean isRepeated(ExtensionContext test) {
        return outermostTemplate(test) != test;
    }

    private static ExtensionContext outermostTemplate(ExtensionContext context) {
        ExtensionContext outermost = context;
        for (ExtensionContext level = context; level.getParent().isPresent(); level = level.getParent().get()) {
            if (level.getUniqueId().matches(".*-invocation:#\\d+]")) {
                outermost = level.getParent().get();
            }
        }
        return outermost;
    }

    private static synchronized TestGroup shared(ExtensionContext context, AnnotatedElement element) {
        ExtensionContext.Store store = outermostTemplate(context).getStore(NAMESPACE);
        List<AnnotatedElement> key = Arrays.asList(context.getRequiredTestClass(), element);
        TestGroup group = store.get(key, TestGroup.class);
        if (group == null) {
            group = new TestGroup(element);
            group.inconclusive = Selection.isOfSingleInvocations;
            store.put(key, group);
        }
        return group;
    }

    void notePassed(ExtensionContext test) {
        passed.add(Arrays.asList(test.getRequiredTestClass(), test.getRequiredTestMethod()));
    }

    /** That test may be the one in which the rules would have fired. */
    void noteCutShort() {
        inconclusive = true;
    }

    void noteDynamicTest() {
        if (Selection.isOfSingleInvocations) {
            inconclusive = true;
        }
    }

    @Override
    public void close() {
        if (!declarations.hasUnfiredRule()) {
            return;
        }
        if (!inconclusive && (element instanceof Method || allPassedIn((Class<?>) element, new HashSet<>()))) {
            Declarations.expectFired(Collections.singleton(declarations));
        } else {
            declarations.warnOfUnfired();
        }
    }

    /** Not so if a test is disabled, or was not selected. */
    private boolean allPassedIn(Class<?> type, Set<Class<?>> seen) {
        if (!seen.add(type)) {
            return true;
        }
        List<Method> tests =
                AnnotationSupport.findAnnotatedMethods(type, Testable.class, HierarchyTraversalMode.TOP_DOWN);
        List<Class<?>> nested =
                ReflectionSupport.findNestedClasses(type, inner -> AnnotationSupport.isAnnotated(inner, Nested.class));
        return tests.stream().allMatch(method -> passed.contains(Arrays.asList(type, method)))
                && nested.stream().allMatch(inner -> allPassedIn(inner, seen));
    }
}
