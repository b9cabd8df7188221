package org.testng;

public abstract class TestRunner implements ITestContext {
    public native void addListener(ITestNGListener listener);
}
