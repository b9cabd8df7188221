package org.junit.runners;

public class Suite extends ParentRunner<Object> {}
