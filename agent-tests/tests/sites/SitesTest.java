package tests.sites;

import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Engine;
import harness.How;
import harness.Json;
import harness.Report;
import harness.Test;
import harness.TestCase;
import java.util.Arrays;
import java.util.List;

/** Each form of the report says how each method of a rule is served, and counts its calls. */
public final class SitesTest extends TestCase {
    private static final String CALLER = "programs.sites.Caller";
    private static final String RULE = CALLER + ".First.* = 7 every 2";
    private static final String VALUE = CALLER + "$First.value(I)J";
    private static final String OTHER = CALLER + "$First.other(I)J";

    @Test
    public void areInTheStatusAndInTheReportAtExit() {
        Child child = java(CALLER).options("control").rules(RULE, "never.Loaded.value = 7").start();
        Check.equal("14", child.ask("first 4"), "sum");
        Report status = status(child);
        status.rule(1).expectSite(VALUE, how(), 4, 2).expectSite(OTHER, how(), 0, 0);
        Check.equal(0, status.rule(2).json.get("sites").items().size(), "sites of a waiting rule");

        Check.equal("7", child.ask("other 3"), "sum");
        Report.Rule rule = child.finish().expectStatus(0).report().rule(1);
        rule.expectSite(VALUE, how(), 4, 2).expectSite(OTHER, how(), 3, 1).expectServedBy(how());
        List<Json> sites = rule.json.get("sites").items();
        Check.equal(2, sites.size(), "sites");
        Check.sameItems(Arrays.asList("method", "how", "calls", "fired"), sites.get(0).keys(), "fields of a site");
        rule.expectMethods(sites.get(0).get("method").string(), sites.get(1).get("method").string());
    }

    @Test
    public void outlastTheirRule() {
        Child child = java(CALLER).options("control")
                .rules(CALLER + ".First.value = 7 times 2", CALLER + ".Second.value = 7").start();
        Check.equal("14", child.ask("first 2"), "sum");
        Check.equal("21", child.ask("second 3"), "sum");
        earlyret("remove", child.pid(), "2").run().expectStatus(0);
        Check.equal("0", child.ask("second 3"), "sum after the removal");
        Report report = child.finish().expectStatus(0).report();
        report.rule(1).expectState("spent").expectSite(VALUE, how(), 2, 2);
        report.rule(2).expectState("removed").expectSite("Second.value", how(), 3, 3);
    }

    @Test
    public void ofSeveralJvmsAreAddedUp() {
        earlyret("run", "--engine", engine().toString(), "--report", "out.json", "-e", RULE, "--",
                "sh", "-c", "echo first 4 | \"$@\" && echo first 2 other 3 | \"$@\"", "sh")
                .args(java(CALLER).withoutAgent().commandLine()).run().expectStatus(0).expectOut("14", "7", "7");
        new Report(Disk.read(directory().resolve("out.json"))).rule(1)
                .expectSite(VALUE, how(), 6, 3).expectSite(OTHER, how(), 3, 1).expectServedBy(how());
    }

    private How how() {
        return engine() == Engine.PATCH ? How.BYTECODE : How.BREAKPOINT;
    }
}
