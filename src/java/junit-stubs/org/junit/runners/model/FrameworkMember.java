package org.junit.runners.model;

public abstract class FrameworkMember<T extends FrameworkMember<T>> {
    public abstract Class<?> getType();
}
