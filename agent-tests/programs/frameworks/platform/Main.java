package programs.frameworks.platform;

import static programs.frameworks.Subject.expectNothingArmed;

import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import programs.frameworks.Outcome;

/** Launches each argument in turn: a class or a unique id, after {@code parallel:} if it is to run so. */
public final class Main implements TestExecutionListener {
    private static final String PARALLEL = "junit.jupiter.execution.parallel.";

    public static void main(String[] args) {
        for (String argument : args) {
            String selected = argument.replace("parallel:", "");
            DiscoverySelector selector = selected.startsWith("[") ? DiscoverySelectors.selectUniqueId(selected)
                    : DiscoverySelectors.selectClass(selected);
            LauncherFactory.create().execute(LauncherDiscoveryRequestBuilder.request().selectors(selector)
                    .configurationParameter(PARALLEL + "enabled", String.valueOf(!selected.equals(argument)))
                    .configurationParameter(PARALLEL + "mode.default", "concurrent")
                    .configurationParameter(PARALLEL + "config.strategy", "fixed")
                    .configurationParameter(PARALLEL + "config.fixed.parallelism", "6").build(), new Main());
            expectNothingArmed();
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String outcome = result.getStatus().name().replace("SUCCESSFUL", "PASSED");
        if (test.isTest() || result.getThrowable().isPresent()) {
            String name = test.getUniqueId().replaceAll("\\(.*?\\)|\\[engine:.*?]/|\\[[a-z-]+:|]", "");
            Outcome.print(name.replace("/#", "#").replace('/', '.'), outcome, result.getThrowable().orElse(null));
        }
    }
}
