package tests.targets;

import harness.Cases;
import harness.Engine;
import harness.Library;
import harness.Test;
import harness.TestCase;

public final class ScalaTest extends TestCase {
    private static final String MAIN = "programs.scala.Main";

    private final Cases cases = new Cases(MAIN);

    @Test(needs = Library.SCALA, engines = {Engine.AUTO, Engine.PATCH})
    public void methodsGoByTheirNamesInTheSource() {
        rule("Cfg.limit = 7").gives("limit", "7").gives("limitFromJava", "7").counts(2, 2);
        rule("Cfg.retries = 7");
        rule("Cfg.port = 8");
        rule("Cfg.`name_=` = void");
        rule("Cfg.hidden = 9");
        rule("Cfg.pad(Int) = 10").gives("members", "[7, 8, real, 9, 10]").counts(1, 1);
        rule("Cfg.Inner.depth = 7").gives("nested", "7");
        rule("Money.scale = 7");
        rule("Money.zero = 8").gives("companions", "[7, 1, 8]");
        rule("Money.+ = 7");
        rule("Money.<=(Money) = false");
        rule("Money.:: = 8");
        rule("Money.unary_- = 9").gives("operators", "[7, false, 8, 9]");
        rule("Greeter.greet = \"x\" every 3").gives("traits", "[real, real!, x]").counts(3, 1);
        rule("Host.wave = \"x\"");
        rule("Porter.wave = \"y\"").gives("waves", "[x, real, y]");
        rule("Billing.status = 7").gives("inheritedFromJava", "7").gives("inherited", "[7, 1]").counts(2, 2);
        rule("Meters.doubled = 7").gives("valueClass", "7");
        rule("util.package.helper = 7").gives("packageObject", "7");
        rule("Cfg.Inner.probe = 7 from programs.scala.Cfg.audit").gives("audits", "[1, 7]");
        cases.runOn(java(MAIN)).expectQuiet();
    }

    @Test(needs = Library.SCALA, engines = Engine.AUTO)
    public void anObjectIsCheckedThoughOnlyScalaCallsIt() {
        rule("Cfg.lim* = proceed").gives("limit", "1").counts(1, 1);
        rule("Cfg.limti = 7").rejected("did you mean limit?");
        rule("Cfg.retries = \"many\"").rejected("int");
        rule("Cfg.Inner.deep = 7").gives("nested", "1").rejected("has no `deep`");
        rule("Money.scale(Int) = 7").gives("companions", "[1, 7, 0]");
        rule("Billing.status = 7").gives("inherited", "[7, 1]");
        cases.runOn(java(MAIN));
    }

    @Test(needs = Library.SCALA, engines = Engine.AUTO)
    public void callSitesGoByTheSameNames() {
        rule("Cfg.limit = 7 in programs.**").gives("limit", "7").gives("limitFromJava", "7").counts(2, 2);
        rule("Billing.status = 7 in programs.scala.Calls.inherited").gives("inherited", "[7, 1]");
        rule("Meters.doubled = 7 in programs.scala.Calls").gives("valueClass", "7");
        rule("Cfg.Inner.probe = 7 in programs.scala.Cfg.audit").gives("audits", "[1, 7]");
        cases.runOn(java(MAIN)).expectQuiet();
    }

    private Cases.Rule rule(String text) {
        return cases.rule("programs.scala." + text);
    }
}
