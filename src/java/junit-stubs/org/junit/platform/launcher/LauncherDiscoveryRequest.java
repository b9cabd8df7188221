package org.junit.platform.launcher;

import java.util.List;
import org.junit.platform.engine.DiscoverySelector;

public interface LauncherDiscoveryRequest {
    <T extends DiscoverySelector> List<T> getSelectorsByType(Class<T> type);
}
