package tests.targets;

import harness.Cases;
import harness.Engine;
import harness.Test;
import harness.TestCase;

public final class PastedTest extends TestCase {
    private static final String PASTED = "programs.targets.Pasted";

    private final Cases cases = new Cases(PASTED);

    @Test(engines = Engine.AUTO)
    public void aTypeVariableNamesItsOverload() {
        cases.rule("~.leaf = 1 from ~<E>.add(E) line: 27 times 1");
        cases.rule("~.leaf = 2 from add(String):31, Pasted (programs.targets) times 1").gives("added", "[1, 2]");
        cases.rule("~.add(E) = 3 after 1").gives("added", "[3, 0]").covers("~.add(Ljava/lang/Object;)I");
        cases.rule("int ~.size(E[]) = 4").gives("sized", "4");
        cases.rule("~.add(T) = 5").rejected("add(java.lang.Object)");
        cases.runOn(java(PASTED));
    }

    @Test(engines = Engine.AUTO)
    public void aCallerMayBePastedToo() {
        cases.rule("~.leaf() line: 40 = result + 6 in {@link ~#add(E)} on return").gives("added", "[6, 0]");
        cases.runOn(java(PASTED)).expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void aRuleThatCannotFireSaysWhatToName() {
        cases.rule("~.Derived.make = 1").gives("throughSubclass", "0")
                .neverFired("Pasted$Base.make()", "name the class that declares it");
        cases.rule("~.Base.make = 1 after 1").gives("lookalike", "0").counts(1, 0);
        cases.rule("~ = 1").neverFired(PASTED + " is a class; add a method");
        cases.rule("~.Base = 1").rejected("Pasted.Base is a class; add a method");
        cases.rule("programs.targets.Unused = 1").neverFired("never loaded", "add a method");
        cases.rule("~::new = void").rejected("new " + PASTED);
        cases.runOn(java(PASTED));
    }
}
