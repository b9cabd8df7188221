package jdk.internal.misc;

/** A thread of the scheduler of virtual threads. */
public abstract class CarrierThread extends Thread {
    private CarrierThread() {}
}
