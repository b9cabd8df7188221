package org.junit.validator;

import java.util.List;
import org.junit.runners.model.FrameworkMethod;
import org.junit.runners.model.TestClass;

public abstract class AnnotationValidator {
    public native List<Exception> validateAnnotatedClass(TestClass testClass);

    public native List<Exception> validateAnnotatedMethod(FrameworkMethod method);
}
