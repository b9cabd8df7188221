package org.junit.runners.model;

public abstract class FrameworkField extends FrameworkMember<FrameworkField> {}
