package jdk.internal.misc;

/** What the clock uses of the JDK's class of this name, to compile against. JDK 8 has neither it nor a caller. */
public final class VM {
    private VM() {}

    public static native long getNanoTimeAdjustment(long offsetInSeconds);
}
