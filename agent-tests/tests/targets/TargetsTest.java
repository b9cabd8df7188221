package tests.targets;

import harness.Cases;
import harness.Table;
import harness.Test;
import harness.TestCase;

public final class TargetsTest extends TestCase {
    private static final String NAMES = "programs.targets.Names";
    private static final String REFUSED = "programs.targets.Refused";

    private final Cases cases = new Cases(NAMES);
    private int spellings;

    @Test
    public void everySpellingNamesTheSameMethod() {
        for (String target : new String[] {"~.spelt", "~#spelt", "~::spelt", "at ~.spelt(Names.java:12)",
                "at app//~.spelt(Names.java:12)", "at my.module@1.0/~.spelt(Unknown Source)"}) {
            spelling(target, "[1, 1]");
        }
        for (String target : new String[] {"~.spelt(int, String[])", "~#spelt(int,java.lang.String...)",
                "~.spelt(I[Ljava/lang/String;)I", "programs/targets/Names.spelt:(I[Ljava/lang/String;)I"}) {
            spelling(target, "[1, 0]").covers("~.spelt(I[Ljava/lang/String;)I");
        }
        spelling("~.spelt(int)", "[0, 1]").covers("~.spelt(I)I");

        cases.rule("~.entry(java.util.Map.Entry) = 1");
        cases.rule("~.entry(~$Inner) = 2");
        cases.rule("~.entry(int[][]) = 3");
        cases.rule("~.entry() = 4").gives("entries", "[1, 2, 3, 4]");
        cases.rule("~$Inner.dollar = 1");
        cases.rule("~.Inner.dot = 2");
        cases.rule("~.Inner.Innermost.dot = 3").gives("nested", "[1, 2, 3]");
        cases.rule("~.gr\u00f6\u00dfe = 1").gives("nonAscii", "1");
        cases.runOn(java(NAMES)).expectQuiet();
    }

    @Test
    public void overloadsMustAllFitButWildcardsSkip() {
        cases.rule("~.all = 7").gives("allOverloads", "[7, 7L]");
        cases.rule("~.mixed = 7").rejected("mixed(int)", "String)").gives("mixedOverloads", "[0, real]");
        cases.rule("~.all(double) = 7").rejected("all(int)");
        cases.rule("~.is* = true").gives("prefixed", "[true, true, real, false]")
                .covers("~.isOpen()Z", "~.isReady()Z").skips("isNamed", "String");
        cases.rule("programs.targets.*.shallow = 1");
        cases.rule("programs.**.anywhere = 2").gives("packages", "[1, 0, 2, 2]");
        cases.runOn(java(NAMES));
    }

    @Test
    public void aWildcardOverTheLimitIsRefused() {
        Table table = new Table(this, "Wide");
        for (int i = 0; i <= 2000; i++) {
            table.member("static int wide" + i + "() { return 0; }");
        }
        table.cases().rule("~.wide* = 1").rejected("2000").gives("wide0", "0").gives("wide2000", "0");
        table.cases().rule("java.**.* = default").rejected("2000");
        table.cases().rule("~.wide19* = 2").gives("wide1999", "2");
        table.run();
    }

    @Test
    public void whatCannotBeForcedIsRefusedByName() {
        Cases refused = new Cases(REFUSED);
        refused.rule("~.<init> = void").rejected("constructor");
        refused.rule("~.<clinit> = void").rejected("initiali").gives("initialised", "true");
        refused.rule("~.unlinked = 1").rejected("unlinked", "native");
        refused.rule("java.lang.Object.finalize = void").rejected("finalize");
        refused.rule("java.lang.Math.sqrt = 5").rejected("sqrt", "intrinsic");
        refused.rule("java.lang.Long.bitCount = 5").rejected("bitCount", "intrinsic");
        refused.rule("java.lang.ref.Reference.get = null").rejected("get", "intrinsic");
        refused.rule("java.lang.System.currentTimeMillis = 5").rejected("currentTimeMillis", "native");
        refused.probe("wrongAnswers", "[0, 0, 0, 0]");
        refused.runOn(java(REFUSED)).expectErrLine("earlyret: error:", "bitCount");
    }

    private Cases.Rule spelling(String target, String results) {
        return cases.rule(target + " = 1 when arg0 == " + ++spellings).gives("bothOverloads", results);
    }
}
