package java.lang;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

/**
 * How a compiled rule reaches what its bytecode may not name. Only the agent can make one, and the rule keeps it in a
 * private field, so the program gets no way around its own access checks.
 */
public final class Earlyret0Access {
    private static final Unsafe UNSAFE = Earlyret0Hook.UNSAFE;

    /** Classes, boxes and other objects that the agent has looked up. An {@code int} parameter below is an index. */
    private final Object[] constants;

    Earlyret0Access(Object[] constants) {
        this.constants = constants;
    }

    @ForceInline
    public Object constant(int index) {
        return constants[index];
    }

    /** A class that has been unloaded has no instances. */
    @ForceInline
    public boolean isInstance(Object object, int weakClass) {
        Object type = ((WeakReference<?>) constants[weakClass]).get();
        return type != null && ((Class<?>) type).isInstance(object);
    }

    @ForceInline
    public boolean isOf(Object object, int type) {
        return ((Class<?>) constants[type]).isInstance(object);
    }

    @ForceInline
    public Object cast(Object object, int type) {
        return object == null ? null : holder(object, type);
    }

    /** An object whose fields may be reached by their offsets in that class. */
    @ForceInline
    public Object holder(Object object, int type) {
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
    public void initialise(int type) {
        if (constants[type + 1] == null) {
            Class<?> pending = (Class<?>) constants[type];
            UNSAFE.ensureClassInitialized(pending);
            // Not yet, if this thread is running the initialiser.
            constants[type + 1] = UNSAFE.shouldBeInitialized(pending) ? null : pending;
        }
        UNSAFE.loadFence();
    }

    @ForceInline
    public boolean readBoolean(Object holder, long offset) {
        return UNSAFE.getBooleanVolatile(holder, offset);
    }

    @ForceInline
    public byte readByte(Object holder, long offset) {
        return UNSAFE.getByteVolatile(holder, offset);
    }

    @ForceInline
    public short readShort(Object holder, long offset) {
        return UNSAFE.getShortVolatile(holder, offset);
    }

    @ForceInline
    public char readChar(Object holder, long offset) {
        return UNSAFE.getCharVolatile(holder, offset);
    }

    @ForceInline
    public int readInt(Object holder, long offset) {
        return UNSAFE.getIntVolatile(holder, offset);
    }

    @ForceInline
    public long readLong(Object holder, long offset) {
        return UNSAFE.getLongVolatile(holder, offset);
    }

    @ForceInline
    public float readFloat(Object holder, long offset) {
        return UNSAFE.getFloatVolatile(holder, offset);
    }

    @ForceInline
    public double readDouble(Object holder, long offset) {
        return UNSAFE.getDoubleVolatile(holder, offset);
    }

    @ForceInline
    public Object readReference(Object holder, long offset) {
        return UNSAFE.getReferenceVolatile(holder, offset);
    }

    /** Writes a primitive of so many bytes. */
    public void writeBits(Object holder, long offset, long bits, int bytes) {
        if (bytes == Long.BYTES) {
            UNSAFE.putLongVolatile(holder, offset, bits);
        } else if (bytes == Integer.BYTES) {
            UNSAFE.putIntVolatile(holder, offset, (int) bits);
        } else if (bytes == Short.BYTES) {
            UNSAFE.putShortVolatile(holder, offset, (short) bits);
        } else {
            UNSAFE.putByteVolatile(holder, offset, (byte) bits);
        }
    }

    /** The checker has made sure that the value is of the field's type. */
    public void writeReference(Object holder, long offset, Object value) {
        UNSAFE.putReferenceVolatile(holder, offset, value);
    }

    public Object readByName(Object holder, int owner) {
        return Earlyret0Natives.read((Class<?>) constants[owner], (String) constants[owner + 2], holder(holder, owner));
    }

    public Object readStaticByName(int owner) {
        initialise(owner);
        return Earlyret0Natives.read((Class<?>) constants[owner], (String) constants[owner + 2], null);
    }

    public Object[] newArray(int length, int element) {
        return (Object[]) Array.newInstance((Class<?>) constants[element], length);
    }

    @Hidden
    public Object invoke(long[] primitives, Object[] references, int owner, long method, char returns) {
        Class<?> type = (Class<?>) constants[owner];
        initialise(owner);
        return Earlyret0Natives.invoke(type, null, method, returns, primitives, references, false);
    }

    @Hidden
    public Object invokeOn(Object self, long[] primitives, Object[] references, int owner, long method, char returns) {
        Class<?> type = (Class<?>) constants[owner];
        return Earlyret0Natives.invoke(type, holder(self, owner), method, returns, primitives, references, false);
    }
}
