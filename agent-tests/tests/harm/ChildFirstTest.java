package tests.harm;

import harness.Cases;
import harness.Engine;
import harness.Test;
import harness.TestCase;

/** A compiled rule lives in its method's loader, and must neither bind that loader nor depend on what it serves. */
public final class ChildFirstTest extends TestCase {
    private static final String MAIN = "programs.harm.ChildFirst";

    private final Cases cases = new Cases(MAIN);

    @Test
    public void rulesLeaveALoaderItsOwnCopiesAndNeedNoMissingType() {
        cases.rule("~$UsesOwnCopy.reads = 1 when arg0.part != null");
        cases.rule("~$UsesOwnCopy.calls = ~$Shared.make()");
        cases.probe("ownCopyLoadedLate", "[1, true, true]");
        cases.probe("ownCopyLoadedFirst", "[1, true, true]");
        cases.rule("~$Asks.ofClass = 1 when ~$Holder.shared == null");
        cases.rule("~$Asks.ofInstance = 1 when arg0.own == null");
        cases.probe("missingType", "[1, 1, 0]");
        cases.rule("~$Finds.type = Class.forName(\"~$Finds\")").gives("notParallelCapable", "true");
        cases.runOn(java(MAIN)).expectQuiet();
    }

    /** A prologue cannot do without the hook's class. */
    @Test(engines = {Engine.AUTO, Engine.FORCE})
    public void aLoaderMayRefuseTheAgentsClasses() {
        cases.rule("~$Limited.limit = Integer.MAX_VALUE").gives("onlyListedClasses", "2147483647");
        cases.runOn(java(MAIN)).expectQuiet();
    }
}
