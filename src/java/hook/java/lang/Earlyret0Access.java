package java.lang;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

/**
 * How a compiled rule reaches what its bytecode may not name. These are instance methods, and only the agent can make
 * an instance, so they give the program no way around its own access checks.
 */
public abstract class Earlyret0Access extends Earlyret0Hook {
    /** Classes, boxes and other objects that the agent has looked up. An {@code int} parameter below is an index. */
    Object[] constants;

    Earlyret0Access() {}

    @ForceInline
    protected final Object constant(int index) {
        return constants[index];
    }

    /** A class that has been unloaded has no instances. */
    @ForceInline
    protected final boolean isInstance(Object object, int weakClass) {
        Object type = ((WeakReference<?>) constants[weakClass]).get();
        return type != null && ((Class<?>) type).isInstance(object);
    }

    @ForceInline
    protected final Object cast(Object object, int type) {
        return object == null ? null : holder(object, type);
    }

    /** An object whose fields may be read by their offsets in that class. */
    @ForceInline
    protected final Object holder(Object object, int type) {
        if (!((Class<?>) constants[type]).isInstance(object)) {
            throw misfit(object, (Class<?>) constants[type]);
        }
        return object;
    }

    private static RuntimeException misfit(Object object, Class<?> type) {
        String wanted = " where an instance of ".concat(type.getName()).concat(" was due");
        return object == null
                ? new NullPointerException("null".concat(wanted))
                : new ClassCastException(object.getClass().getName().concat(wanted));
    }

    /** The constant after the class notes that this is done. */
    @ForceInline
    @Hidden
    protected final void initialise(int type) {
        if (constants[type + 1] == null) {
            Class<?> pending = (Class<?>) constants[type];
            UNSAFE.ensureClassInitialized(pending);
            // Not yet, if this thread is running the initialiser.
            constants[type + 1] = UNSAFE.shouldBeInitialized(pending) ? null : pending;
        }
        UNSAFE.loadFence();
    }

    /** For an answer, and for an enum constant whose class is not initialised, which no object equals. */
    @ForceInline
    protected final Object orNothing(Object object) {
        return object == null ? NOTHING : object;
    }

    @ForceInline
    protected final boolean readBoolean(Object holder, long offset) {
        return UNSAFE.getBooleanVolatile(holder, offset);
    }

    @ForceInline
    protected final byte readByte(Object holder, long offset) {
        return UNSAFE.getByteVolatile(holder, offset);
    }

    @ForceInline
    protected final short readShort(Object holder, long offset) {
        return UNSAFE.getShortVolatile(holder, offset);
    }

    @ForceInline
    protected final char readChar(Object holder, long offset) {
        return UNSAFE.getCharVolatile(holder, offset);
    }

    @ForceInline
    protected final int readInt(Object holder, long offset) {
        return UNSAFE.getIntVolatile(holder, offset);
    }

    @ForceInline
    protected final long readLong(Object holder, long offset) {
        return UNSAFE.getLongVolatile(holder, offset);
    }

    @ForceInline
    protected final float readFloat(Object holder, long offset) {
        return UNSAFE.getFloatVolatile(holder, offset);
    }

    @ForceInline
    protected final double readDouble(Object holder, long offset) {
        return UNSAFE.getDoubleVolatile(holder, offset);
    }

    @ForceInline
    protected final Object readReference(Object holder, long offset) {
        return UNSAFE.getReferenceVolatile(holder, offset);
    }

    protected final Object[] newArray(int length, int element) {
        return (Object[]) Array.newInstance((Class<?>) constants[element], length);
    }

    @Hidden
    protected final Object invoke(long[] primitives, Object[] references, int owner, long method, char returns) {
        initialise(owner);
        return Earlyret0Natives.invoke((Class<?>) constants[owner], method, returns, primitives, references);
    }
}
