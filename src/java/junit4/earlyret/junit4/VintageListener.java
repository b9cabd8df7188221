package earlyret.junit4;

import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/**
 * Starts the {@link MissingRuleCheck} on the Vintage engine, where Jupiter reads the annotations before JUnit 4 does.
 * The JUnit Platform finds it by the service loader.
 */
public final class VintageListener implements TestExecutionListener {
    /** For the service loader. */
    public VintageListener() {}

    @Override
    public void executionStarted(TestIdentifier test) {
        if (test.getUniqueId().contains("[engine:junit-vintage]/")) {
            MissingRuleCheck.junit4IsRunning();
        }
    }
}
