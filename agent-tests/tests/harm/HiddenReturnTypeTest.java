package tests.harm;

import harness.Engine;
import harness.How;
import harness.Javac;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;
import java.util.Arrays;

/** A method returns a package-private enum of another package, which a prologue in its class could not name. */
public final class HiddenReturnTypeTest extends TestCase {
    private static final String GET = "User.get = ONE";
    private static final String LOOP = "User.loop = 7";

    @Test
    public void itsRuleFiresOnABreakpointAndIsRejectedUnderPatch() {
        Result result = run(GET);
        if (engine() == Engine.PATCH) {
            result.expectOut("null 0 0").report().rule(1).expectRejected("a.Hidden", "access");
        } else {
            result.expectOut("ONE 0 0").expectQuiet();
        }
    }

    @Test
    public void aNewerRuleThatNeedsAPrologueLosesToIt() {
        Result result = run(GET, LOOP);
        if (engine() == Engine.PATCH) {
            result.expectOut("null 7 0").report().rule(1).expectRejected("a.Hidden", "access");
        } else {
            result.expectOut("ONE 0 0").report().rule(2).expectRejected("User");
        }
    }

    @Test
    public void anOlderRuleThatNeedsAPrologueWins() {
        run(LOOP, GET).expectOut("null 7 0").report().rule(2).expectRejected("a.Hidden", "access");
    }

    @Test(engines = Engine.AUTO)
    public void itKeepsItsClassOnBreakpointsThoughRulesReadArgumentsAndTurnHot() {
        Result result = run("User.hot = 1 when arg0 < 2000", GET + " when arg0 == 1").expectOut("ONE 0 2000");
        result.report().rule(1).expectSite("User.hot", How.BREAKPOINT, 3000, 2000);
        result.report().rule(2).expectSite("User.get", How.BREAKPOINT, 1, 1);
    }

    /** javac would refuse such a class, so the enum is public until its user is compiled. */
    private Result run(String... rules) {
        Path classes = directory().resolve("classes");
        Javac.compile(Arrays.asList(file("Hidden.java", "package a; public enum Hidden { ONE }"), file("User.java",
                "public class User {",
                "    static a.Hidden get(int n) { return null; }",
                "    static int loop(int n) { do { n--; } while (n > 0); return n; }",
                "    static int hot(int n) { return 0; }",
                "    public static void main(String[] unused) {",
                "        int sum = 0;",
                "        for (int n = 0; n < 3000; n++) { sum += hot(n); }",
                "        System.out.println(String.valueOf((Object) get(1)) + ' ' + loop(3) + ' ' + sum);",
                "    }",
                "}")), classes);
        Javac.compile(Arrays.asList(file("Hidden.java", "package a; enum Hidden { ONE }")), classes);
        return javaFrom(classes, "User").rules(rules).run();
    }
}
