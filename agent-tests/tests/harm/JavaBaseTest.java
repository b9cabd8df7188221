package tests.harm;

import harness.Check;
import harness.Child;
import harness.Jdk;
import harness.Json;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** With every method of a package of the JDK's core armed, a program still gets its answer. */
public final class JavaBaseTest extends TestCase {
    /** What the agent itself, linking, the collector and virtual threads run on. No JDK has all of them. */
    private static final List<String> DELICATE = Arrays.asList("java.lang", "java.lang.invoke", "java.lang.ref",
            "java.lang.reflect", "java.util", "java.util.concurrent", "java.util.concurrent.atomic",
            "java.util.concurrent.locks", "jdk.internal.misc", "jdk.internal.vm", "sun.misc");

    private long calls;

    @Test(timeoutSeconds = 60)
    public void eachPackageIsSafeToArmOrRefusedWithAReason() {
        JavaBase javaBase = new JavaBase();
        List<Runnable> runs = new ArrayList<>();
        for (String name : chosen(javaBase)) {
            runs.add(() -> runWith(name, javaBase.targets(name)));
        }
        Check.all(runs);
        Check.that(calls > 0, "no call reached a rule");
    }

    private static List<String> chosen(JavaBase javaBase) {
        String setting = System.getenv().getOrDefault("EARLYRET_TEST_PACKAGES", "");
        List<String> named = setting.isEmpty() ? DELICATE : Arrays.asList(setting.split(","));
        return javaBase.packages().stream().filter(name -> setting.equals("all") || named.contains(name))
                .collect(Collectors.toList());
    }

    private void runWith(String packageName, List<String> targets) {
        Child child = java("programs.workload.Workload").options("log=error")
                .rules(targets.stream().map(target -> target + " = proceed").collect(Collectors.toList())).start();
        try {
            Result result = child.finish().expectStatus(0)
                    .expectOut(Jdk.VERSION >= 21 ? "virtual" : "platform", "300 300 300");
            result.report().rules().forEach(this::expectNoFailureOrAReason);
        } catch (AssertionError failure) {
            throw new AssertionError(packageName + ": " + failure.getMessage(), failure);
        } finally {
            // One that hangs would otherwise slow down the runs that follow.
            child.stop();
        }
    }

    private void expectNoFailureOrAReason(Report.Rule rule) {
        Json error = rule.json.get("error");
        if (rule.json.get("state").string().equals("rejected")) {
            // A bare error code is no reason, and the limit on wildcards would leave the package untested.
            Check.lacks(error.string().replace(",", ""), "2000", "JVMTI error", "JVMTI_ERROR");
        } else {
            Check.that(error.isNull(), rule.json.get("rule") + " failed: " + error);
        }
        calls += rule.calls();
    }
}
