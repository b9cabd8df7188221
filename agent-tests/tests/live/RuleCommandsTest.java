package tests.live;

import static tests.live.Target.SERVICE;

import harness.Check;
import harness.Engine;
import harness.Json;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** {@code add}, {@code remove} and {@code status}. */
public final class RuleCommandsTest extends TestCase {
    private static final String NUMBER = SERVICE + ".number";
    private static final String GREET = SERVICE + ".greet";

    @Test(allModes = true)
    public void addsAndRemovesARuleOnHotCode() {
        Target target = new Target(this, java(SERVICE).flags("-Xbatch").options("control"));
        target.expect("heat", "100000");

        long id = target.add(NUMBER + " = 7");
        target.expect("heat", "700000");
        Report status = target.status();
        Check.equal(engine().reported(), status.engine(), "engine");
        Check.equal(Long.parseLong(target.pid), status.json.get("pid").number(), "pid");
        status.rule(id).expectState("armed").expectMethods(NUMBER + "(I)I").expectCounts(100_000, 100_000);
        target.ok("status").expectOutLine(NUMBER + " = 7", "armed", "100000");

        target.remove(id);
        target.expect("heat", "100000");
        Result result = target.child.finish().expectStatus(0).expectErrLine("added", NUMBER + " = 7")
                .expectErrLine("removed", NUMBER + " = 7");
        result.report().rule(id).expectState("removed").expectCounts(100_000, 100_000);
    }

    @Test
    public void managesRulesFromTheStartAndAddedOnes() {
        Target target = new Target(this, java(SERVICE).options("control").rules(NUMBER + " = 7"));
        target.ok("add", GREET + " = \"a,b = c; 100% #1\" when arg0 == \"ann\"").expectOutLine("Service.greet");
        target.expect("greet ann", "a,b = c; 100% #1");
        target.expect("greet bob", "hello bob");

        Json late = target.json("add", SERVICE + "$Late.name = \"\u00e9\\\"\\\\\"");
        Check.equal("waiting", late.get("state").string(), "state before the class loads");
        target.expect("late", "\u00e9\"\\");
        target.status().rule(late.get("id").number()).expectState("armed").expectCounts(1, 1);

        target.remove(1);
        target.expect("number", "1");
        target.expect("greet ann", "a,b = c; 100% #1");
        target.json("remove", "--all");
        target.expect("greet ann", "hello ann");
        target.expect("late", "real");
        target.status().rules().forEach(rule -> rule.expectState("removed"));
    }

    @Test
    public void showsMistakesToTheCallerAndChangesNothing() {
        Target target = new Target(this, java(SERVICE).options("control", "strict"));
        Check.contains(target.refused("add", NUMBER + " = = 7"), "^");
        Check.contains(target.refused("add", NUMBER + " = \"seven\""), "Service.number", "int", "String");
        Check.contains(target.refused("add", SERVICE + ".nubmer = 7"), "did you mean", "number");
        Check.contains(target.refused("add", "java.lang.Runtime.availableProcessors = 1"), "native");
        Check.contains(target.refused("remove", "999"), "999");
        target.run("remove").expectStatus(2);
        target.run("remove", "1", "--all").expectStatus(2);
        target.expect("number", "1");
        target.child.finish().expectStatus(0);
    }

    @Test
    public void neverLetsACallSlipPastAStandingRule() {
        Target target = new Target(this, java(SERVICE).options("control").rules(NUMBER + " = 7"));
        target.expect("watch", "watching");
        for (int cycle = 0; cycle < 5; cycle++) {
            long sameMethod = target.add(NUMBER + " = 8");
            long sameClass = target.add(GREET + " = null");
            target.remove(sameMethod);
            target.remove(sameClass);
        }
        target.expect("seen", "[7]");
    }

    @Test(engines = Engine.AUTO)
    public void worksBesideADebugger() {
        Target target = new Target(this, java(SERVICE).flags(Target.JDWP).options("control"));
        target.add(NUMBER + " = 7");
        target.expect("number", "7");
        Check.equal("patch", target.status().engine(), "engine");
    }
}
