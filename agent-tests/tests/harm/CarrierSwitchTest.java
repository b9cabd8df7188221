package tests.harm;

import harness.Check;
import harness.Report;
import harness.Test;
import harness.TestCase;

/** The JDK calls a nested class of {@code System} while a virtual thread is half on its carrier. */
public final class CarrierSwitchTest extends TestCase {
    @Test(minJdk = 21, timeoutSeconds = 30)
    public void survivesARuleThatAsksForTheThread() {
        run("thread \"zz\"").expectFired(0);
    }

    @Test(minJdk = 21, timeoutSeconds = 30)
    public void survivesARuleThatWalksTheStack() {
        run("from no.Such.caller").expectFired(0);
    }

    @Test(minJdk = 21, timeoutSeconds = 30)
    public void survivesARuleThatWaits() {
        run("delay 1ms times 50").expectState("spent").expectFired(50);
    }

    private Report.Rule run(String clauses) {
        Report.Rule rule = java("programs.workload.Workload").rules("java.lang.System$*.* = proceed " + clauses).run()
                .expectOut("virtual", "300 300 300").report().rule(1);
        Check.that(rule.calls() > 0, "no call reached " + rule.json);
        return rule;
    }
}
