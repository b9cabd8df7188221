package tests.options;

import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Engine;
import harness.Jvm;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;

/** When and where {@code report=} writes. */
public final class ReportTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";
    private static final String RULE = GREETER + ".greet = \"forced\"";

    @Test(engines = Engine.AUTO)
    public void thePidCanBePartOfTheName() {
        Child child = reportingTo("report of %p.json").start();
        child.finish().expectStatus(0).expectQuiet();
        Report report = new Report(Disk.read(directory().resolve("report of " + child.pid() + ".json")));
        Check.equal(Long.parseLong(child.pid()), report.json.get("pid").number(), "pid");
        report.rule(1).expectCounts(1, 1);
    }

    @Test(engines = Engine.AUTO)
    public void aLongerOldReportIsReplaced() {
        file("old.json", new String(new char[10_000]).replace('\0', 'x'));
        reportingTo("old.json").run();
        new Report(Disk.read(directory().resolve("old.json"))).rule(1).expectCounts(1, 1);
    }

    @Test(engines = Engine.AUTO)
    public void aReportThatCannotBeWrittenIsAnError() {
        reportingTo(file("plain-file") + "/out.json").command().run()
                .expectErrLine("earlyret: error:", "plain-file/out.json");
    }

    @Test
    public void isWrittenHoweverTheProgramEnds() {
        expectReport(java("programs.basics.Exits").rules(RULE).args("5").runExpecting(5));
        expectReport(java("programs.basics.Exits").rules(RULE).args("throw").runExpecting(1));

        Child child = java(GREETER).rules(RULE).start();
        Check.equal("forced", child.ask("ann"), "greeting");
        signal(child, "TERM");
        expectReport(child.awaitExit().expectStatus(143));
    }

    private static void expectReport(Result result) {
        result.expectOut("forced").expectQuiet().report().rule(1).expectCounts(1, 1);
    }

    private Jvm reportingTo(String file) {
        return java(GREETER).withoutAgent().flags(agentFlag(RULE + ",report=" + file)).args("ann");
    }
}
