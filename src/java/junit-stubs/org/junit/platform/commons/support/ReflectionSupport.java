package org.junit.platform.commons.support;

import java.util.List;
import java.util.function.Predicate;

public final class ReflectionSupport {
    public static native List<Class<?>> findNestedClasses(Class<?> type, Predicate<Class<?>> wanted);
}
