package tests.neighbours;

import harness.Cases;
import harness.Jdk;
import harness.Jvm;
import harness.Library;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;
import java.util.function.BiFunction;

/** Another agent rewrites the very method that a rule covers. */
public final class JavaAgentsTest extends TestCase {
    private static final String REWRITER = "programs.retransform.Rewriter";
    private static final String GREETER = "programs.basics.Greeter";

    @Test
    public void aRuleOutlivesRetransformationByAnEarlierAgent() {
        rewrite(Jvm::flags);
    }

    @Test
    public void aRuleOutlivesRetransformationByALaterAgent() {
        rewrite(Jvm::flagsAfterAgent);
    }

    @Test(needs = Library.BYTEMAN)
    public void bytemanBeforeTheAgent() {
        besideByteman(Jvm::flags);
    }

    @Test(needs = Library.BYTEMAN)
    public void bytemanAfterTheAgent() {
        besideByteman(Jvm::flagsAfterAgent);
    }

    private void rewrite(BiFunction<Jvm, String, Jvm> addAgent) {
        Cases cases = new Cases(REWRITER);
        cases.rule("~.Subject.answer = \"forced\" when arg0 == true").counts(12, 6)
                .gives("untouched", "[forced, version 1]")
                .gives("retransformedUnchanged", "[forced, version 1]")
                .gives("savedAndRestored", "[forced, version 1]")
                .gives("retransformed", "[forced, version 2]")
                .gives("redefined", "[forced, version 3]")
                // Older JDKs retransform from the bytes that they first cached, whichever agent asks (JDK-8228604).
                .gives("retransformedUnchanged", "[forced, version " + (Jdk.VERSION >= 20 ? 3 : 1) + "]");
        cases.rule("~.Subject.answer = continue on return").counts(6, 6);
        cases.runOn(addAgent.apply(java(REWRITER), "-javaagent:" + programs("programs.retransform").jar)).expectQuiet();
    }

    private void besideByteman(BiFunction<Jvm, String, Jvm> addAgent) {
        Path script = file("greet.btm", "RULE greet bob", "CLASS " + GREETER, "METHOD greet", "AT ENTRY",
                "IF $1.equals(\"bob\")", "DO return \"from Byteman\"", "ENDRULE");
        // Byteman cannot read class files that are newer than itself.
        Path classes = compile(GREETER, "-source", "8", "-target", "8", "-Xlint:-options");
        addAgent.apply(javaFrom(classes, GREETER), "-javaagent:" + libraries().get(0) + "=script:" + script)
                .rules(GREETER + ".greet = \"from earlyret\" when arg0 == \"ann\"").args("ann", "bob", "cy")
                .run().expectOut("from earlyret", "from Byteman", "hello cy").expectQuiet();
    }
}
