package org.junit.runner;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collection;

public class Description {
    public native String getDisplayName();

    public native String getMethodName();

    public native Class<?> getTestClass();

    public native ArrayList<Description> getChildren();

    public native Collection<Annotation> getAnnotations();

    public native <T extends Annotation> T getAnnotation(Class<T> type);
}
