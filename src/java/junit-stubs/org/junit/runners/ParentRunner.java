package org.junit.runners;

import org.junit.runners.model.TestClass;

public abstract class ParentRunner<T> {
    public native TestClass getTestClass();
}
