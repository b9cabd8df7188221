package jdk.internal.misc;

import java.lang.reflect.Field;

/** What the hook uses of the JDK's class of this name, to compile against. It is never shipped. */
public abstract class Unsafe {
    private Unsafe() {}

    public static native Unsafe getUnsafe();

    public abstract long objectFieldOffset(Field field);

    public abstract long getLong(Object base, long offset);

    public abstract long getLongVolatile(Object base, long offset);
}
