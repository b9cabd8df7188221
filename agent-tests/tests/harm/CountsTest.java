package tests.harm;

import harness.Cases;
import harness.Check;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.List;

/** Counts stay exact under races and among many rules. */
public final class CountsTest extends TestCase {
    private static final String LARGE = "programs.harm.Large";

    @Test
    public void stubsThatCloseAmidCallsCountWhatTheCallersSaw() {
        List<String> counts = Result.lines(java("programs.harm.RacingStubs").withApi().run().out);
        Check.equal(counts.get(1), counts.get(0), "the sum of fired()");
    }

    @Test
    public void aStubIsInEffectAtOnceWhileSubclassesAreLinked() {
        java("programs.harm.LinkingAmidAdds").withApi().run().expectOut("0");
    }

    @Test
    public void fiveThousandRulesOnOneMethodFireAndCount() {
        Cases cases = new Cases(LARGE);
        for (int n = 0; n < 5000; n++) {
            // The calls pass 0, 2500, 4999 and 5000, and a rule counts even those that an older one takes.
            cases.rule("~.chosen = " + n + " when arg0 == " + n).counts(4, n == 0 || n == 2500 || n == 4999 ? 1 : 0);
        }
        cases.probe("choices", "[0, 2500, 4999, -1]");
        cases.runOn(java(LARGE).options("log=error")).expectQuiet();
    }
}
