package org.junit.platform.launcher;

public final class TestIdentifier {
    public native String getUniqueId();
}
