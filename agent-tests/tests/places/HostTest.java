package tests.places;

import harness.Check;
import harness.Engine;
import harness.Jdk;
import harness.Library;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** Rules at exits and call sites leave the program around them whole. */
public final class HostTest extends TestCase {
    @Test(engines = Engine.AUTO)
    public void theJdksOwnCallsCanBeTaken() {
        Result result = java("programs.workload.Workload").options("log=error")
                .flags("-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal")
                .rules("java.lang.Thread.currentThread = continue in java.**",
                        "java.lang.ref.Reference.get = continue on return in **",
                        "java.util.concurrent.locks.*.* = continue on throw",
                        "java.util.concurrent.locks.*.* = continue on return")
                .run().expectOut(Jdk.VERSION >= 21 ? "virtual" : "platform", "300 300 300");
        for (Report.Rule rule : result.report().rules()) {
            rule.expectState("armed");
            Check.that(rule.json.get("error").isNull(), "an error in " + rule.json.get("rule"));
            Check.lacks(String.join("\n", rule.json.get("skipped").strings()), "no class file", "cannot be patched: ");
        }
        Check.that(result.report().rule(1).fired() > 0 && result.report().rule(4).fired() > 0, "no call was met");
    }

    @Test(engines = Engine.AUTO, needs = Library.H2)
    public void aCommitHappensThoughItsReplyIsLost() {
        Result result = java("org.h2.tools.Shell")
                .rules("java.sql.Statement.execute(String) = throw java.sql.SQLException(\"reply lost\") on return "
                        + "in org.h2.tools.** when arg0.contains(\"insert\")")
                .args("-url", "jdbc:h2:mem:", "-sql", "create table t(i int); insert into t values (41);"
                        + "select i + 1 from t").run().expectOutLine("reply lost").expectOutLine("42");
        result.report().rule(1).expectCounts(3, 1);
    }

    @Test(engines = Engine.AUTO)
    public void unstickPassesFramesThatHaveRules() {
        String stuck = "programs.places.Stuck";
        Result result = java(stuck).withApi().options("unstick")
                .rules(stuck + ".* = \"swallowed\" on throw", stuck + ".inner = \"swallowed\" on throw in " + stuck,
                        stuck + ".outer = result + \"!\" on return")
                .run().expectOut("freed");
        result.report().rules().forEach(rule -> rule.expectCounts(0, 0));
    }
}
