package org.testng;

import org.testng.internal.ConstructorOrMethod;

public interface ITestNGMethod {
    ITestClass getTestClass();

    ConstructorOrMethod getConstructorOrMethod();

    String[] getGroups();

    boolean getEnabled();

    boolean isTest();

    boolean isBeforeMethodConfiguration();

    boolean isAfterMethodConfiguration();

    int getInvocationCount();

    int getThreadPoolSize();

    long getTimeOut();

    long getInvocationTimeOut();
}
