package jdk.internal.vm;

/** What runs a virtual thread on its carrier. */
public final class Continuation {
    private Continuation() {}

    public static native void pin();

    public static native void unpin();

    public static native boolean isPinned(ContinuationScope scope);
}
