package jdk.internal.misc;

/** Stands for {@link Thread}, to whose name the agent changes it: javac hides that class's own methods. */
public final class Threads {
    private Threads() {}

    public static native Thread currentCarrierThread();
}
