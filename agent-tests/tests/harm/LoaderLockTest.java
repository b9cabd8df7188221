package tests.harm;

import harness.Jvm;
import harness.Test;
import harness.TestCase;

/** Arming neither loads a class nor waits for a thread that may need a loader's lock. */
public final class LoaderLockTest extends TestCase {
    private static final String MAIN = "programs.harm.LockedLoader";
    private static final String LATE = "programs.harm.Late";

    @Test(timeoutSeconds = 20)
    public void aMethodThatOpensWithALoop() {
        expect(java(MAIN), "Looping.value = 7", "Looping", "7 arg0");
    }

    @Test(timeoutSeconds = 20)
    public void aRuleWithACondition() {
        expect(java(MAIN), "Straight.value = 7 when arg0 == 3", "Straight", "7 arg0");
    }

    @Test(timeoutSeconds = 20)
    public void anOverride() {
        expect(java(MAIN), "Base.value = 7 when arg0 == 3", "Derived", "7 arg0");
    }

    @Test(timeoutSeconds = 20)
    public void aClassWithParameterNames() {
        Jvm jvm = javaFrom(compile(LATE, "-parameters"), MAIN).classPath(programs("programs.harm").jar);
        expect(jvm, "Looping.value = 7 when turns == 3", "Looping", "7 turns");
    }

    private static void expect(Jvm jvm, String rule, String linked, String output) {
        jvm.rules(LATE + "$" + rule).args(LATE + "$" + linked).run().expectOut(output).expectQuiet()
                .report().rule(1).expectCounts(1, 1);
    }
}
