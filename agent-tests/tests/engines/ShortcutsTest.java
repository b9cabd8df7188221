package tests.engines;

import harness.Engine;
import harness.Test;
import harness.TestCase;

/** A hot rule that the patch engine decides in Java must act and count as any other does. */
public final class ShortcutsTest extends TestCase {
    @Test(engines = Engine.PATCH, allModes = true)
    public void changeNoResultAndNoCount() {
        java("programs.engines.Shortcuts").withApi()
                .args("comparisons", "texts", "laterClauses", "manyThreads", "changedWhileHot", "calledByTheAgent",
                        "overriddenWhileHot")
                .run().expectQuiet().expectOut(
                        "comparisons: [3000, 6000, 1500, 4500, 4500, 7500]",
                        "texts: [3000, 6000]",
                        "laterClauses: 2000",
                        "manyThreads: [630000, 630000L, 630000L]",
                        "changedWhileHot: [true, 1L, 18001L, false]",
                        "calledByTheAgent: [0, 1L, 9000L]",
                        "overriddenWhileHot: 18000L");
    }
}
