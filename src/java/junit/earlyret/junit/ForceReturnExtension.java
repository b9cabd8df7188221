package earlyret.junit;

import earlyret.Stub;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Arms, closes and judges the rules of {@link ForceReturn}, which registers it. */
final class ForceReturnExtension implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    /** What one test or one class declares, and for a test, all that is armed for it. */
    private static final class Scope {
        final List<DeclaredRule> declared;
        final Map<DeclaredRule, Stub> armed = new LinkedHashMap<>();

        Scope(List<DeclaredRule> declared) {
            this.declared = declared;
        }
    }

    @Override
    public void beforeAll(ExtensionContext testClass) {
        store(testClass).put(Scope.class, new Scope(DeclaredRule.of(testClass.getRequiredTestClass())));
    }

    @Override
    public void beforeEach(ExtensionContext test) {
        Scope scope = new Scope(DeclaredRule.of(test.getRequiredTestMethod()));
        // Stored first: if a rule is rejected, afterEach still closes those armed before it.
        store(test).put(Scope.class, scope);
        for (ExtensionContext level = test; level != null; level = level.getParent().orElse(null)) {
            for (DeclaredRule rule : scopeOf(level).declared) {
                scope.armed.put(rule, rule.arm());
            }
        }
    }

    @Override
    public void afterEach(ExtensionContext test) {
        Scope scope = scopeOf(test);
        boolean ranToItsEnd = !test.getExecutionException().isPresent();
        try {
            scope.armed.forEach((rule, stub) -> rule.observe(stub, ranToItsEnd));
        } finally {
            scope.armed.values().forEach(Stub::close);
        }
        expectFired(scope);
    }

    @Override
    public void afterAll(ExtensionContext testClass) {
        expectFired(scopeOf(testClass));
    }

    private static void expectFired(Scope scope) {
        List<String> complaints = new ArrayList<>();
        scope.declared.forEach(rule -> rule.complaint().ifPresent(complaints::add));
        if (!complaints.isEmpty()) {
            throw new AssertionError(String.join("\n", complaints));
        }
    }

    private static Scope scopeOf(ExtensionContext context) {
        Scope scope = store(context).get(Scope.class, Scope.class);
        return scope == null ? new Scope(Collections.emptyList()) : scope;
    }

    /** A store falls back on its parent's, so each context gets a namespace of its own. */
    private static ExtensionContext.Store store(ExtensionContext context) {
        return context.getStore(ExtensionContext.Namespace.create(ForceReturnExtension.class, context.getUniqueId()));
    }
}
