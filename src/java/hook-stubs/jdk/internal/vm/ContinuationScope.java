package jdk.internal.vm;

/** Only a parameter's type. */
public final class ContinuationScope {
    private ContinuationScope() {}
}
