package tests.neighbours;

import harness.Engine;
import harness.Javac;
import harness.Jvm;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;
import java.util.Collections;
import java.util.function.BiFunction;

/** Another agent adds a field when a class loads but not when it is retransformed, so no prologue can go in. */
public final class AddedFieldTest extends TestCase {
    @Test
    public void byAnEarlierAgentLeavesOnlyBreakpoints() {
        expectOnlyBreakpoints(Jvm::flags);
    }

    @Test
    public void byALaterAgentLeavesOnlyBreakpoints() {
        expectOnlyBreakpoints(Jvm::flagsAfterAgent);
    }

    private void expectOnlyBreakpoints(BiFunction<Jvm, String, Jvm> addAgent) {
        String agent = "-javaagent:" + programs("programs.fieldadder").jar + "="
                + subject("changed", "int added;").resolve("Subject.class");
        Path classes = subject("original", "");
        // Under auto, the first rule asks for a prologue once it is hot, and the second at once.
        for (String rule : new String[] {"Subject.value = 1", "Subject.value = 1 when arg0 >= 0"}) {
            Result result = addAgent.apply(javaFrom(classes, "Subject"), agent).rules(rule).run();
            if (engine() == Engine.PATCH) {
                result.expectOut("fields 1, forced 0").report().rule(1).expectRejected("another agent");
            } else {
                result.expectOut("fields 1, forced 5000")
                        .report().rule(1).expectState("armed").expectCounts(5000, 5000);
            }
        }
    }

    private Path subject(String folder, String field) {
        Path source = file(folder + "/Subject.java",
                "public class Subject {", field,
                "    static int value(int n) { return 0; }",
                "    public static void main(String[] unused) {",
                "        int sum = 0;",
                "        for (int n = 0; n < 5000; n++) { sum += value(n); }",
                "        int fields = Subject.class.getDeclaredFields().length;",
                "        System.out.println(\"fields \" + fields + \", forced \" + sum);",
                "    }",
                "}");
        return Javac.compile(Collections.singletonList(source), source.getParent());
    }
}
