package tests.harm;

import harness.Cases;
import harness.Engine;
import harness.How;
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
    @Test
    public void aLoaderMayRefuseTheAgentsClasses() {
        Cases.Rule rule = cases.rule("~$Limited.limit = Integer.MAX_VALUE when arg0 == 1");
        if (engine() == Engine.PATCH) {
            rule.gives("onlyListedClasses", "[0, 0]").rejected("ClassNotFoundException", "Earlyret0Hook");
        } else {
            rule.gives("onlyListedClasses", "[2147483647, 2147483647]").servedBy(How.BREAKPOINT);
        }
        cases.runOn(java(MAIN));
    }

    /** A breakpoint would keep the class from being dropped. */
    @Test(engines = {Engine.AUTO, Engine.PATCH})
    public void aRuleHoldsForAClassThatOnlyAFinalizerReaches() {
        cases.rule("~$Dropped.value = 7 when arg0 == 1").gives("whileFinalized", "7");
        cases.runOn(java(MAIN)).expectQuiet();
    }
}
