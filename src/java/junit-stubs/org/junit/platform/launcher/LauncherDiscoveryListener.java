package org.junit.platform.launcher;

public interface LauncherDiscoveryListener {
    void launcherDiscoveryStarted(LauncherDiscoveryRequest request);
}
