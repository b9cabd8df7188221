package org.junit.runners.model;

import java.lang.annotation.Annotation;
import java.util.List;

public class TestClass {
    public TestClass(Class<?> type) {}

    public native Class<?> getJavaClass();

    public native List<FrameworkMethod> getAnnotatedMethods(Class<? extends Annotation> annotation);

    public native List<FrameworkField> getAnnotatedFields(Class<? extends Annotation> annotation);
}
