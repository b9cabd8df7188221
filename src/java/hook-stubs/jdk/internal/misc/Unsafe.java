package jdk.internal.misc;

/** What the hook uses of the JDK's class of this name, to compile against. No stub is ever shipped. */
public abstract class Unsafe {
    private Unsafe() {}

    public static native Unsafe getUnsafe();

    public abstract long objectFieldOffset(java.lang.reflect.Field field);

    public abstract byte getByte(Object base, long offset);

    public abstract long getLong(Object base, long offset);

    public abstract boolean getBooleanVolatile(Object base, long offset);

    public abstract byte getByteVolatile(Object base, long offset);

    public abstract short getShortVolatile(Object base, long offset);

    public abstract char getCharVolatile(Object base, long offset);

    public abstract int getIntVolatile(Object base, long offset);

    public abstract long getLongVolatile(Object base, long offset);

    public abstract float getFloatVolatile(Object base, long offset);

    public abstract double getDoubleVolatile(Object base, long offset);

    public abstract Object getReferenceVolatile(Object base, long offset);

    public abstract void putByteVolatile(Object base, long offset, byte value);

    public abstract void putShortVolatile(Object base, long offset, short value);

    public abstract void putIntVolatile(Object base, long offset, int value);

    public abstract void putLongVolatile(Object base, long offset, long value);

    public abstract void putReferenceVolatile(Object base, long offset, Object value);

    public abstract long getAndAddLong(Object base, long offset, long delta);

    public abstract boolean compareAndSetLong(Object base, long offset, long expected, long value);

    public abstract boolean compareAndSetReference(Object base, long offset, Object expected, Object value);

    public abstract void loadFence();

    public abstract void storeFence();

    public abstract void throwException(Throwable thrown);

    public abstract void ensureClassInitialized(Class<?> type);

    public abstract boolean shouldBeInitialized(Class<?> type);
}
