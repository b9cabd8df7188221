package org.junit.runners.model;

import java.util.List;

public class MultipleFailureException extends Exception {
    private static final long serialVersionUID = 1L;

    public native List<Throwable> getFailures();
}
