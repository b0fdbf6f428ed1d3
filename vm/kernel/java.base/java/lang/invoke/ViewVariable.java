package java.lang.invoke;

import fulmar.invoke.Variables;
import fulmar.reflect.Primitives;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.invoke.VarHandle.AccessType;
import java.lang.invoke.VarHandle.VarHandleDesc;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.Objects;
import java.util.Optional;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Unsafe;

/**
 * A primitive at any index of a {@code byte[]} or a {@code ByteBuffer}.
 *
 * <p>An aligned one is moved whole, as shared memory and devices need. Any other allows only plain access.
 */
final class ViewVariable extends Variable {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final int size;
    private final boolean isBigEndian;

    ViewVariable(Class<?> container, Class<?> view, boolean isBigEndian) {
        super(componentOf(view), false, container, int.class);
        size = UNSAFE.arrayIndexScale(view);
        this.isBigEndian = isBigEndian;
    }

    private static Class<?> componentOf(Class<?> view) {
        if (!view.isArray()) {
            throw new IllegalArgumentException("not an array: " + view);
        }
        if ("LZB".indexOf(Primitives.letter(view.getComponentType())) >= 0) {
            throw new UnsupportedOperationException();
        }
        return view.getComponentType();
    }

    @Override
    Optional<VarHandleDesc> describe() {
        return Optional.empty();
    }

    @Override
    boolean supports(AccessMode mode) {
        String name = mode.methodName();
        boolean computes = name.startsWith("getAndAdd") || name.startsWith("getAndBitwise");
        return computes ? letter == 'I' || letter == 'J'
                : size >= Integer.BYTES || mode.at == AccessType.GET || mode.at == AccessType.SET;
    }

    @Override
    Object access(AccessMode mode, Object[] arguments) {
        if (mode.at != AccessType.GET && arguments[0] instanceof ByteBuffer buffer && buffer.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
        if (mode != AccessMode.GET && mode != AccessMode.SET && offset(arguments) % size != 0) {
            throw new IllegalStateException("Misaligned access at index: " + arguments[1]);
        }
        Object result = super.access(mode, arguments);
        // A direct buffer's memory goes when the buffer does.
        Reference.reachabilityFence(arguments);
        return result;
    }

    private static Object base(Object[] arguments) {
        return arguments[0] instanceof ByteBuffer buffer
                ? SharedSecrets.getJavaNioAccess().getBufferBase(buffer)
                : arguments[0];
    }

    private long offset(Object[] arguments) {
        int index = (Integer) arguments[1];
        return arguments[0] instanceof ByteBuffer buffer
                ? SharedSecrets.getJavaNioAccess().getBufferAddress(buffer)
                        + Objects.checkIndex(index, buffer.limit() - (size - 1))
                : Variables.view((byte[]) arguments[0], index, size);
    }

    /** From the view's byte order to the machine's, or back. Only the low {@link #size} bytes are kept. */
    private long reordered(long bits) {
        int unused = Long.SIZE - size * Byte.SIZE;
        return isBigEndian ? Long.reverseBytes(bits) >>> unused : bits << unused >>> unused;
    }

    private long stored(Object value) {
        return reordered(Primitives.bits(value, letter));
    }

    @Override
    Object read(Object[] arguments) {
        Object base = base(arguments);
        long at = offset(arguments);
        long bits = at % size == 0 ? MemoryVariable.load(base, at, letter) : loadBytes(base, at);
        return Primitives.box(letter, reordered(bits));
    }

    @Override
    void write(Object[] arguments, Object value) {
        Object base = base(arguments);
        long at = offset(arguments);
        if (at % size == 0) {
            MemoryVariable.store(base, at, letter, stored(value));
        } else {
            storeBytes(base, at, stored(value));
        }
    }

    @Override
    boolean replace(Object[] arguments, Object expected, Object value) {
        return MemoryVariable.swap(base(arguments), offset(arguments), letter, stored(expected), stored(value));
    }

    private long loadBytes(Object base, long at) {
        long bits = 0;
        for (int i = 0; i < size; i++) {
            bits |= (UNSAFE.getByte(base, at + i) & 0xffL) << i * Byte.SIZE;
        }
        return bits;
    }

    private void storeBytes(Object base, long at, long bits) {
        for (int i = 0; i < size; i++) {
            UNSAFE.putByte(base, at + i, (byte) (bits >> i * Byte.SIZE));
        }
    }
}
