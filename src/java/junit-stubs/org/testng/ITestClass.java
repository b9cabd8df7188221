package org.testng;

public interface ITestClass {
    Class<?> getRealClass();

    ITestNGMethod[] getBeforeTestMethods();

    ITestNGMethod[] getAfterTestMethods();
}
