package org.testng;

import java.util.Collection;

public interface ITestContext {
    ITestNGMethod[] getAllTestMethods();

    Collection<ITestNGMethod> getExcludedMethods();
}
