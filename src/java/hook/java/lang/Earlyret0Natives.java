package java.lang;

import jdk.internal.vm.annotation.Hidden;

/** What compiled rules ask of the agent. No call of an ordinary rule comes here. */
final class Earlyret0Natives {
    private Earlyret0Natives() {}

    static native long fieldOffset(Class<?> owner, String name);

    static native boolean hasVirtualThreads();

    /** That of the operating system's thread. Null while the agent is at work on it, if it has none yet. */
    static native Earlyret0Lane lane();

    static native boolean hasExpired(long rule);

    static native void spent(long rule);

    static native void conditionFailed(long rule, Throwable cause);

    static native void valueFailed(long rule, Throwable cause);

    /** An answer has given a value that does not fit this class, or the primitive that it boxes. */
    static native void answerFailed(long rule, Object value, Class<?> type, boolean isPrimitive);

    /** The same number in a box of that class. Null unless its literal would fit there. */
    static native Object rebox(Object value, Class<?> type);

    /** Whether a call of the method on an instance of that class runs that very method. */
    static native boolean inherits(Class<?> type, long method);

    /** Whether the rule's {@code from} method is on the stack. */
    static native boolean hasCaller(long rule);

    /** Whether no other call that the rule covers is on the stack. */
    static native boolean isOutermost(long rule);

    /** Whether {@code unstick} has thrown it. */
    static native boolean isUnwinding(Object thrown);

    /** Whether an override is handing on a call that the rule has counted. The receiver is null at a breakpoint. */
    static native boolean isSuperCall(long rule, Object receiver);

    /** Whether a proxy is handing on a call that the rule has judged there: see {@code Earlyret0Rule.NO_PROXY}. */
    static native int proxyBelow(long rule);

    /** Whether Mockito has entered the method a second time, to run its real code. */
    static native boolean isRealCallOfMock(long rule);

    /** What holds the rules of a weak site. Null once its class has been unloaded. */
    static native Object[] anchor(int site);

    /** A timed call has begun, and no scan is due. */
    static native void scanSoon();

    /** The scan and the call's own thread may both tell of it. */
    static native void late(Object call, long id, long rule, long method, Thread thread, Error error);

    /** That late call is ending. */
    static native void lookSoon(long id);

    /** Whether the late call, which is this thread's, may be thrown in at the checkpoint that it has come to. */
    static native boolean mayEndHere(long id, boolean isAtEntry, int visits);

    /** A late call is about to end. It waits a moment if its record is held. */
    static native void awaitRelease(boolean isHeld);

    /** False if the watch has no room for it. */
    static native boolean offerLine(long rule, String line);

    /** The name, the id and the descriptor's first letter of each instance field that it declares. Null on failure. */
    static native Object[] fieldsOf(Class<?> owner);

    /** Reads one of those, boxed. Unlike reflection and offsets, that never asks a loader for the field's type. */
    static native Object fieldValue(Object holder, long field, char letter);

    /** Whether its {@code toString} only joins constants and fields that hold primitives, boxes or strings. */
    static native boolean hasPlainToString(Class<?> type);

    /** Reads a field of a reference type, which is static if there is no holder. */
    static native Object read(Class<?> owner, String name, Object holder);

    /**
     * Calls a method or a constructor that bytecode may not. Only an instance method has a receiver. Each argument is
     * in one of the arrays, and zero in the other. {@code returns} is a descriptor's first letter, or N for a
     * constructor. A primitive result takes the place of the first argument. An exact call passes over overrides.
     */
    @Hidden
    static native Object invoke(Class<?> owner, Object receiver, long method, char returns,
            long[] primitives, Object[] references, boolean isExact);
}
