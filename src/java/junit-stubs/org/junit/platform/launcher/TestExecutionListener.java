package org.junit.platform.launcher;

public interface TestExecutionListener {
    void executionStarted(TestIdentifier test);
}
