package tests.api;

import harness.Test;
import harness.TestCase;

/** What adapters of test frameworks build on. */
public final class TestScopeTest extends TestCase {
    @Test
    public void keepsTestsApartAndGivesErrors() {
        java("programs.api.Scopes").withApi().run().expectOut(
                "uncalled: the method was never called on the test's own thread",
                "scopes: 10 20 1 20",
                "nested: 20 10",
                "counts: 2 3",
                "no error: Optional.empty",
                "error: 1 true 0");
    }
}
