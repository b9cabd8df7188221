package org.junit.runners.model;

import java.lang.reflect.Method;

public abstract class FrameworkMethod extends FrameworkMember<FrameworkMethod> {
    public native Method getMethod();

    public native Object invokeExplosively(Object target, Object... arguments) throws Throwable;
}
