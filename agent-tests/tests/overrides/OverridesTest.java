package tests.overrides;

import harness.Cases;
import harness.Engine;
import harness.Result;
import harness.Test;
import harness.TestCase;

public final class OverridesTest extends TestCase {
    private static final String CLASSES = "programs.overrides.Classes";
    private static final String INTERFACES = "programs.overrides.Interfaces";

    @Test(allModes = true)
    public void aClassMethodCoversItsOverridesAndCountsEachCallOnce() {
        Cases cases = new Cases(CLASSES);
        cases.rule("~.Base.overridden() = 1").gives("overridden", "[1, 1, 1, 0]").counts(3, 3)
                .covers("~$Base.overridden()I", "~$Child.overridden()I", "~$Grandchild.overridden()I");
        cases.rule("~.Base.exactOnly = 1 exact").gives("exactOnly", "[1, 0]").covers("~$Base.exactOnly()I");
        cases.rule("~.Child.namedOnChild = 1").gives("namedOnChild", "[0, 1, 1]");
        cases.rule("~.Child.inherited = 1").gives("inherited", "[0, 0, 1, 1]").counts(2, 2);
        cases.rule("~.Base.late = 1").gives("loadedLater", "[1, 1]");
        cases.rule("~.Base.hidden = 1");
        cases.rule("~.Base.secret = 1").gives("notOverrides", "[1, 0, 1, 0]");

        cases.rule("~.Base.viaSuper = proceed").gives("viaSuper", "0").counts(1, 1);
        cases.rule("~.Base.secondViaSuper = 1 every 2").gives("secondViaSuper", "[0, 1, 0]").counts(3, 1);
        cases.rule("~.Base.recursive = proceed").gives("recursive", "0").counts(3, 3);
        cases.rule("~.Base.covariant = \"forced\" after 1").gives("covariant", "[real, forced, forced]").counts(3, 2);
        cases.rule("~.Base.narrowed = 1").gives("narrowed", "[1, real]").skips("Child.narrowed", "String");
        cases.runOn(java(CLASSES)).expectErrLine("earlyret: warning:", "Child.narrowed");
    }

    @Test(allModes = true)
    public void anInterfaceMethodCoversItsImplementations() {
        Cases cases = new Cases(INTERFACES);
        cases.rule("~.Sized.size = 1").gives("implementations", "[1, 1, 1]")
                .gives("inheritedFromOutside", "[0, 1, 1, 0]").counts(5, 5);
        cases.rule("~.Sized.weight = 1").gives("defaults", "[1, 1]");
        cases.rule("~.Sized.limit = 1").gives("staticMethod", "1");
        cases.rule("~.Parser.parse = \"forced\" when arg0 == \"a\"").gives("generic", "[forced, forced, real]")
                .counts(3, 2);
        cases.rule("~.Remote.fetch = 1").gives("proxy", "1");
        cases.runOn(java(INTERFACES)).expectQuiet();
    }

    @Test
    public void aLambdaFiresOrIsReportedAsNotCovered() {
        Result result = java(INTERFACES).rules(INTERFACES + ".Task.run = 1").args("lambdas").run();
        if (engine() != Engine.PATCH) {
            result.expectOut("lambdas: [1, 1]").expectQuiet().report().rule(1).expectCounts(2, 2);
        } else {
            result.expectOut("lambdas: [0, 0]").expectErrLine("earlyret: warning:", "Lambda");
            result.report().rule(1).expectSkipped("Lambda").expectFired(0);
        }
    }
}
