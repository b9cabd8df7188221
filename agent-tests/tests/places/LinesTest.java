package tests.places;

import harness.Cases;
import harness.Check;
import harness.Disk;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.List;

public final class LinesTest extends TestCase {
    private static final String LINES = "programs.places.Lines";

    private final Cases cases = new Cases(LINES);

    @Test(allModes = true)
    public void rulesActBeforeALine() {
        cases.rule("~.sum = proceed" + at("loop")).counts(2, 2).covers("~.sum(I)I");
        cases.rule("~.sum = -total when i == 5 && limit > 3" + at("body")).gives("leavesLoop", "[6, -10, -1]")
                .counts(8, 1);
        cases.rule("~.changesLocals = proceed do chosen = names.get(1).toUpperCase() do share = 1" + at("locals"))
                .gives("changesLocals", "BOB 1.0 of 2");
        cases.rule("~.caughtNearby = throw new IllegalStateException(\"here\")" + at("caught"))
                .gives("caughtNearby", "caught here");
        cases.rule("~.cleansUp = proceed do SEEN.add(fails)" + at("finally"))
                .gives("everyCopyOfFinally", "[false, cleaned, true, cleaned]");

        cases.rule("~.cleansUp = void" + at("guarded by finally")).rejected("skip a `finally`");
        cases.rule("~.cleansUpInSteps = null" + at("amid finally")).rejected("skip a `finally`");
        cases.rule("~.cleansUpInSteps = 3" + at("after finally")).gives("cleansUpInSteps", "3");
        cases.rule("~.locked = null" + at("guarded by monitor")).rejected("keep a monitor");
        cases.rule("~.closes = null" + at("guarded by resource")).rejected("skip a `finally`");
        cases.rule("~.closesLater = null" + at("closing")).rejected("skip a `finally`");
        cases.rule("~.locked = throw new Error(\"out\")" + at("guarded by monitor"))
                .gives("locked", "threw java.lang.Error: out");
        cases.rule("~.locked = proceed at line 1").rejected("no code at that line", "lines 70 to 72");
        cases.rule("~.sum(int) = i" + at("loop")).rejected("`i`");
        cases.runOn(java(LINES));
    }

    private String at(String comment) {
        List<String> lines = Result.lines(Disk.read(sources().resolve("programs/places/Lines.java")));
        String line = lines.stream().filter(each -> each.endsWith("// " + comment)).findFirst().orElse("");
        Check.that(!line.isEmpty(), "no line with the comment " + comment);
        return " at line " + (lines.indexOf(line) + 1);
    }
}
