package programs.api;

import static programs.api.Shown.show;

import earlyret.EarlyReturn;
import earlyret.Stub;
import earlyret.TestScope;
import programs.support.Threads;

/** The rules of tests that run side by side, and a rule's error. */
public final class Scopes {
    private static final String LIMIT = "programs.api.Account.limit = ";
    private static final RuntimeException FAILURE = new IllegalStateException("no value");

    private Scopes() {}

    public static void main(String[] arguments) throws Exception {
        TestScope one = new TestScope();
        TestScope other = new TestScope();
        try (Stub own = one.force(LIMIT + "10", true); Stub shared = other.force(LIMIT + "20", false)) {
            show("uncalled", own.whyNeverFired().get());
            show("scopes", limitIn(one), limitIn(other), limitIn(new TestScope()), Account.limit(1));
            TestScope.Entry outer = one.enter();
            TestScope.Entry inner = other.enter();
            int nested = Account.limit(1);
            Threads.start("closer", inner::close).join();
            inner.close();
            show("nested", nested, Account.limit(1));
            outer.close();
            show("counts", own.calls(), shared.calls());
        }

        Stub failing = EarlyReturn.force(LIMIT + "programs.api.Scopes.fail()");
        show("no error", failing.error());
        int real = Account.limit(1);
        failing.close();
        show("error", real, failing.error().get() == FAILURE, failing.fired());
    }

    static int fail() {
        throw FAILURE;
    }

    private static int limitIn(TestScope scope) throws Exception {
        return Threads.callOn("test", () -> {
            TestScope.Entry entry = scope.enter();
            int limit = Account.limit(1);
            entry.close();
            return limit;
        });
    }
}
