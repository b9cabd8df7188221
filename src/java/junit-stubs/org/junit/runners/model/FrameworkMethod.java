package org.junit.runners.model;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;

public abstract class FrameworkMethod extends FrameworkMember<FrameworkMethod> {
    public native Method getMethod();

    public native <T extends Annotation> T getAnnotation(Class<T> type);

    public native Object invokeExplosively(Object target, Object... arguments) throws Throwable;
}
