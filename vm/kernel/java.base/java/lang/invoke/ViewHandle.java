package java.lang.invoke;

import fulmar.Unsupported;
import fulmar.invoke.Variables;
import fulmar.reflect.Primitives;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** A primitive at any index of a {@code byte[]} or a {@code ByteBuffer}. */
final class ViewHandle extends VarHandle {
    private final char letter;
    private final int size;
    private final boolean isBigEndian;

    ViewHandle(Class<?> container, Class<?> view, ByteOrder order) {
        super(componentOf(view), false, container, int.class);
        letter = Primitives.letter(view.getComponentType());
        size = Variables.UNSAFE.arrayIndexScale(view);
        isBigEndian = Objects.requireNonNull(order) == ByteOrder.BIG_ENDIAN;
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

    /** The index of the value's byte of this significance. */
    private int index(Object[] arguments, int significance) {
        int start = (Integer) arguments[1];
        if (arguments[0] instanceof byte[] array) {
            Variables.view(array, start, size);
        } else {
            Objects.checkIndex(start, ((ByteBuffer) arguments[0]).limit() - (size - 1));
        }
        return start + (isBigEndian ? size - 1 - significance : significance);
    }

    @Override
    Object read(Object[] arguments) {
        long bits = 0;
        for (int i = 0; i < size; i++) {
            int at = index(arguments, i);
            byte next = arguments[0] instanceof byte[] array ? array[at] : ((ByteBuffer) arguments[0]).get(at);
            bits |= (next & 0xffL) << i * Byte.SIZE;
        }
        return Primitives.box(letter, bits);
    }

    @Override
    void write(Object[] arguments, Object value) {
        long bits = Primitives.bits(value, letter);
        for (int i = 0; i < size; i++, bits >>= Byte.SIZE) {
            if (arguments[0] instanceof byte[] array) {
                array[index(arguments, i)] = (byte) bits;
            } else {
                ((ByteBuffer) arguments[0]).put(index(arguments, i), (byte) bits);
            }
        }
    }

    @Override
    boolean replace(Object[] arguments, Object expected, Object value) {
        throw Unsupported.feature("atomic updates through a view of bytes");
    }
}
