package org.testng;

import java.util.Iterator;

public interface IDataProviderInterceptor extends ITestNGListener {
    Iterator<Object[]> intercept(
            Iterator<Object[]> rows, IDataProviderMethod provider, ITestNGMethod test, ITestContext context);
}
