package tests.reflection;

import harness.Check;
import harness.Engine;
import harness.How;
import harness.Jvm;
import harness.Library;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;
import java.util.List;

/** Reflection shows the same of a class before, during and after a rule that puts prologues in it. */
public final class ReflectionTest extends TestCase {
    @Test
    public void namesAnnotationsAndSignaturesStay() {
        Result result = compare("programs.reflection.Annotated", "", "$Inner", "$Level", "$Shape");
        Check.contains(result.out, "parameter 0 owner true 16", "parameter 0 descriptor", "5000000000", "receiver",
                "thrown", "upper", "lower", "element", "bound");
    }

    @Test(minJdk = 17)
    public void recordsAndSealedTypesStay() {
        Result result = compare("programs.reflection.records.Figure", "", "$Polygon");
        Check.contains(result.out, "getPermittedSubclasses", "getNestMembers", "component 1", "parameter 1 corners");
    }

    @Test(engines = Engine.PATCH, needs = Library.H2, timeoutSeconds = 300)
    public void everyClassOfH2Stays() {
        // It takes a rule a package, as the whole jar has more methods than one wildcard may match.
        Result result = java("programs.reflection.WholeJar").withApi()
                .flags("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1").args(libraries().get(0).toString()).run();
        expectNoChange(result);
        long armed = result.report().rules().stream().flatMap(rule -> rule.json.get("methods").strings().stream())
                .map(method -> method.substring(0, method.lastIndexOf('.'))).distinct().count();
        Check.that(armed >= 800, "only " + armed + " classes were armed");
    }

    private Result compare(String outer, String... nested) {
        Path classes = compile(outer, "-g", "-parameters", "-sourcepath", sources().toString());
        Jvm jvm = javaFrom(classes, "programs.reflection.NamedClasses")
                .classPath(programs("programs.reflection").jar).withApi();
        for (String suffix : nested) {
            jvm.args(outer + suffix);
        }
        Result result = jvm.run();
        expectNoChange(result);
        List<Report.Rule> rules = result.report().rules();
        Check.equal(2 * nested.length, rules.size(), "rules in the report");
        rules.forEach(rule -> rule.expectServedBy(How.BYTECODE));
        return result;
    }

    private static void expectNoChange(Result result) {
        List<String> changes = Check.linesWith(result.out, "changed:");
        Check.that(changes.isEmpty(), changes.size() + " changes, such as:\n"
                + String.join("\n", changes.subList(0, Math.min(changes.size(), 10))));
    }
}
