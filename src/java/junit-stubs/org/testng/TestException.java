package org.testng;

public class TestException extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
