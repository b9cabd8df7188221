package earlyret.junit;

import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;

/**
 * Notices a run of single invocations, such as one row of a parameterized test, which an extension cannot tell from a
 * whole run. The JUnit Platform finds it by the service loader.
 */
public final class SelectionListener implements LauncherDiscoveryListener {
    /** For the service loader. */
    public SelectionListener() {}

    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
        // By their text, as older releases lack IterationSelector. A unique id numbers an invocation as in ":#2".
        Selection.isOfSingleInvocations = request.getSelectorsByType(DiscoverySelector.class).stream()
                .map(Object::toString).anyMatch(text -> text.startsWith("IterationSelector") || text.contains(":#"));
    }
}
