package org.junit.platform.commons.support;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;

public final class AnnotationSupport {
    public static native boolean isAnnotated(AnnotatedElement element, Class<? extends Annotation> annotation);

    public static native List<Method> findAnnotatedMethods(
            Class<?> type, Class<? extends Annotation> annotation, HierarchyTraversalMode mode);
}
