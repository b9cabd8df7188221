package org.junit.runners;

public class Parameterized extends Suite {
    public @interface Parameters {}
}
