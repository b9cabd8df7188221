package org.testng.internal;

import java.lang.reflect.Method;

public class ConstructorOrMethod {
    public native Method getMethod();
}
