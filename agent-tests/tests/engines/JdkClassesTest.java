package tests.engines;

import harness.Cases;
import harness.Test;
import harness.TestCase;
import java.io.File;

public final class JdkClassesTest extends TestCase {
    private static final String CALLS = "programs.engines.JdkCalls";

    private final Cases cases = new Cases(CALLS);

    @Test(allModes = true)
    public void takeRulesWithNoFurtherFlags() {
        cases.rule("java.io.File.getUsableSpace = 0").gives("usableSpace", "0L");
        cases.rule("java.lang.System.getProperty(String) = \"forced\" when arg0 == \"made.up\"");
        cases.rule("at java.base/java.lang.String.trim(String.java:12) = \"trimmed\" when this == \"mine \"")
                .gives("loadedBeforeStart", "[forced, " + File.separator + ", trimmed, x]");
        cases.rule("java.util.UUID.randomUUID = new java.util.UUID(1, 2)")
                .gives("loadedLater", "00000000-0000-0001-0000-000000000002");
        cases.rule("java.sql.Date.valueOf(String) = null").gives("platformLoader", "null");
        cases.runOn(java(CALLS)).expectQuiet();
    }

    @Test
    public void thatTheAgentItselfUsesTakeRulesToo() {
        cases.rule("java.lang.Object.toString = \"forced\" exact").gives("objectToString", "forced").counts(1, 1);
        cases.rule("java.lang.ClassLoader.loadClass(String) = java.lang.String.class when arg0 == \"made.Up\"")
                .gives("loadClass", "class java.lang.String").fired(1);
        cases.rule("java.lang.ClassLoader.loadClass(String) = throw new java.lang.Error()"
                + " when arg0 contains \"$Loaded\"").fired(0);
        cases.rule("~.built = java.util.Optional.of(new ~.Loaded())").gives("built", "Optional[loaded by the agent]");
        cases.rule("java.util.Collection.add = false when arg0 == \"element\"").fired(0);
        cases.rule("~.listed = [\"element\"]").gives("listed", "[element]");
        cases.runOn(java(CALLS));
    }
}
