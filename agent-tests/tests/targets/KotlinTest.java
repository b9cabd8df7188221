package tests.targets;

import harness.Cases;
import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Engine;
import harness.Library;
import harness.Result;
import harness.Test;
import harness.TestCase;

public final class KotlinTest extends TestCase {
    private static final String MAIN = "programs.kotlin.Main";

    private final Cases cases = new Cases(MAIN);

    @Test(needs = Library.KOTLIN, engines = {Engine.AUTO, Engine.PATCH})
    public void functionsGoByTheirNamesInTheSource() {
        rule("Shop.price = 7").gives("price", "7").gives("priceFromJava", "7").counts(2, 2);
        rule("Shop.rat* = 7").gives("rateFromJava", "7").gives("rate", "7").counts(2, 2);
        rule("Shop.tax = 7").gives("tax", "7");
        rule("Shop.both = 7");
        rule("Shop.both(String) = 8").gives("both", "[7, 8]");
        rule("Shop.limit = 7").gives("companionProperty", "7");
        rule("Shop.hidden = 7").gives("companionInternal", "7");
        rule("Depot.size = 7").gives("namedCompanion", "7");
        rule("Scale.unit = 7").gives("interfaceCompanion", "7");
        rule("Registry.count = 7").counts(2, 2);
        rule("Registry.total = 8").gives("objects", "[7, 8]").gives("objectsFromJava", "[7, 8]").counts(2, 2);

        rule("Shop.stock = 7");
        rule("Shop.setTitle = void");
        rule("Shop.isOpen = false");
        rule("Shop.margin = 8").gives("properties", "[7, real, false, 8]");
        rule("Shop.secret = 7");
        rule("Account.fee = 8").gives("internals", "[7, 8, 8]");
        rule("Shop.charge(Cents) = 7 when arg0 == 5");
        rule("Shop.refund = 8");
        rule("Shop.balance = 9");
        rule("Cents.doubled() = 10").gives("valueClasses", "[7, 8, 9L, 10L]");
        rule("Cents.toString = proceed").gives("boxed", "[Cents(amount=1)]").counts(1, 1);
        rule("Shop.greet = \"x\" every 2").gives("defaults", "[ann, x]").counts(2, 1);
        rule("Shop.pack = 7 every 3").gives("overloadsFromJava", "[1, 2, 7]").counts(3, 1);
        rule("Shop.`adds two items` = 7").gives("spaces", "7");
        rule("Shop.sum(first: Int, second: Int?, rest: IntArray, other: Any) = 7").gives("sum", "7");
        rule("Scale.weigh = proceed").gives("defaultMethod", "1").counts(1, 1);

        rule("ShopKt.topLevel = 7");
        rule("*.shout = \"x\"").gives("topLevels", "[7, x]");
        rule("Tools.rounded = 7").gives("multiFileFromJava", "7").counts(2, 2);
        rule("Tools.padded = \"x\"").counts(1, 1);
        rule("Tools.concealed = 8").gives("multiFile", "[7, x, 8]");
        cases.rule("kotlin.text.StringsKt.substringAfterLast = \"x\"").gives("library", "x").counts(1, 1);

        rule("ShopKt.probe = 7 from programs.kotlin.Shop.audit");
        rule("ShopKt.probe = 8 from programs.kotlin.Depot.audit");
        rule("ShopKt.probe = 9 from programs.kotlin.Loader.audit()").gives("audits", "[1, 7, 8, 9]");
        cases.runOn(java(MAIN)).expectQuiet();
    }

    @Test(needs = Library.KOTLIN, engines = Engine.AUTO)
    public void aSuspendFunctionReturnsTheTypeInItsSource() {
        rule("Loader.load = \"text\"").rejected("String", "Integer");
        rule("Loader.load() = 7").gives("load", "8");
        rule("Loader.ids = [7]").gives("ids", "[7L]");
        rule("Loader.save = 7").rejected("Unit");
        rule("Loader.save = void").gives("save", "[kotlin.Unit]").counts(1, 1);
        rule("Loader.isReady = default");
        rule("Loader.size = default").gives("zeroes", "[false, 0L]");
        rule("Loader.coupon = \"x\"").gives("coupon", "x");
        rule("Source.fetch(Long) = \"x\" when arg0 == 1").gives("fetch", "x");
        rule("Loader.shared = 7").gives("shared", "7");
        cases.runOn(java(MAIN));
    }

    @Test(needs = Library.KOTLIN, engines = {Engine.AUTO, Engine.FORCE})
    public void aSuspendFunctionIsCalledOnceHoweverOftenItResumes() {
        rule("Loader.load = 7 every 2").gives("load", "2").gives("load", "8").counts(2, 1);
        rule("Loader.`count all` = proceed").gives("count", "1").counts(1, 1);
        rule("Loader.depth = proceed").gives("depth", "2").counts(3, 3);
        rule("Source.fetch = proceed").gives("fetch", "real").counts(1, 1);
        rule("Loader.refresh = proceed").gives("refresh", "2").counts(1, 1);
        rule("Loader.hidden = proceed").gives("reveal", "1").counts(1, 1);
        rule("Loader.shared = proceed").gives("shared", "1").counts(1, 1);
        rule("Loader.save = proceed on return").rejected("suspend");
        cases.runOn(java(MAIN));
    }

    @Test(needs = Library.KOTLIN, engines = Engine.AUTO)
    public void callSitesGoByTheSameNames() {
        rule("Shop.price = 7 in programs.kotlin.CallsKt").gives("price", "7");
        rule("Shop.price = 8 in programs.kotlin.Main").gives("priceFromJava", "8");
        rule("Shop.rate = proceed in programs.**").gives("rate", "1").gives("rateFromJava", "1").counts(2, 2);
        rule("Shop.secret = 7 in programs.kotlin.CallsKt.internals").gives("internals", "[7, 1, 2]");
        rule("Tools.rounded = 7 in programs.kotlin.CallsKt").gives("multiFile", "[7, real, 1]");
        rule("Shop.pack = 7 in programs.kotlin.Main").gives("overloadsFromJava", "[7, 7, 7]");
        rule("Shop.greet = \"x\" in programs.kotlin.CallsKt").gives("defaults", "[ann, x]")
                .skips("greet$default", "from");
        rule("Loader.load = 7 in programs.kotlin.CallsKt").gives("load", "8");
        rule("ShopKt.probe = 6 in programs.kotlin.Shop.review").gives("review", "6");
        rule("ShopKt.probe = 7 in programs.kotlin.Shop.audit");
        rule("ShopKt.probe = 8 in programs.kotlin.Depot.Factory.audit");
        rule("ShopKt.probe = 9 in programs.kotlin.Loader.audit").gives("audits", "[1, 7, 8, 9]");
        cases.runOn(java(MAIN));
    }

    @Test(needs = Library.KOTLIN, engines = Engine.AUTO)
    public void aWildcardOverBothClassesCountsOnceAndAMistakeIsNamed() {
        rule("**.price = proceed from programs.kotlin.Main.priceFromJava").gives("priceFromJava", "1").counts(1, 1);
        rule("Shop.secert = 7").rejected("did you mean secret?");
        rule("Shop.txa = 7").rejected("did you mean tax?");
        rule("Shop.charge(String) = 7").rejected("charge-");
        cases.rule("kotlin.text.StringsKt.absent = 7").gives("library", "b")
                .neverFired("no such method", "StringsKt");
        cases.runOn(java(MAIN));
    }

    @Test(needs = Library.KOTLIN, engines = Engine.AUTO)
    public void methodsShowsWhereTheCodeIs() {
        methods("programs.kotlin.Shop.price").expectOutLine("Shop$Companion.price()");
        methods("programs.kotlin.Shop").expectOutLine("Shop.`adds two items`()").expectOutLine("Shop.secret$my_shop()");
        methods("kotlin.text.StringsKt.isBlank").expectOutLine("StringsKt__", "isBlank(");
        methods("programs.kotlin.topLevel").expectRefusal("programs.kotlin.*.topLevel");
    }

    @Test(needs = Library.KOTLIN, engines = Engine.AUTO)
    public void unstickFindsACompanionsFunction() {
        Child child = java(MAIN).options("unstick").args("hang").start();
        Check.equal("hanging", child.readLine(), "the first line");
        earlyret("unstick", child.pid(), "programs.kotlin.Depot.hang = 7").run().expectStatus(0);
        Check.equal("hang: 7", child.readLine(), "the result");
    }

    private Cases.Rule rule(String text) {
        return cases.rule("programs.kotlin." + text);
    }

    private Result methods(String target) {
        String classPath = programs("programs.kotlin").jar + ":" + Disk.searchPath(libraries());
        return earlyret("methods", "--class-path", classPath, target).run();
    }
}
