package java.lang.invoke;

import fulmar.Vm;
import fulmar.invoke.Variables;
import fulmar.reflect.Primitives;
import java.lang.constant.ClassDesc;
import java.lang.invoke.VarHandle.VarHandleDesc;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.Optional;
import jdk.internal.misc.Unsafe;

/** A field or an array element. */
final class MemoryVariable extends Variable {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** Null for an element. */
    private final Field field;
    /** Of the field, or of element 0. */
    private final long offset;
    /** The size of an element, or 0 for a field. */
    private final int scale;

    private MemoryVariable(
            Class<?> type, boolean isReadOnly, Field field, long offset, int scale, Class<?>... coordinates) {
        super(type, isReadOnly, coordinates);
        this.field = field;
        this.offset = offset;
        this.scale = scale;
    }

    static MemoryVariable ofField(Field field, Class<?> receiver, boolean isReadOnly) {
        long offset = Variables.offset(field.getDeclaringClass(), field.getName());
        return Modifier.isStatic(field.getModifiers())
                ? new MemoryVariable(field.getType(), isReadOnly, field, offset, 0)
                : new MemoryVariable(field.getType(), isReadOnly, field, offset, 0, receiver);
    }

    static MemoryVariable ofElement(Class<?> array) {
        if (!array.isArray()) {
            throw new IllegalArgumentException("not an array: " + array);
        }
        return new MemoryVariable(array.getComponentType(), false, null, UNSAFE.arrayBaseOffset(array),
                UNSAFE.arrayIndexScale(array), array, int.class);
    }

    private boolean isStatic() {
        return field != null && Modifier.isStatic(field.getModifiers());
    }

    @Override
    Optional<VarHandleDesc> describe() {
        Optional<ClassDesc> value = type.describeConstable();
        if (field == null) {
            return value.map(element -> VarHandleDesc.ofArray(element.arrayType()));
        }
        return field.getDeclaringClass().describeConstable().flatMap(owner -> value.map(held -> isStatic()
                ? VarHandleDesc.ofStaticField(owner, field.getName(), held)
                : VarHandleDesc.ofField(owner, field.getName(), held)));
    }

    private Object base(Object[] arguments) {
        if (isStatic()) {
            Vm.initialize(field.getDeclaringClass());
            return null;
        }
        return Objects.requireNonNull(arguments[0]);
    }

    private long offset(Object[] arguments) {
        return scale == 0 ? offset
                : Variables.element((Integer) arguments[1], Array.getLength(arguments[0]), (int) offset, scale);
    }

    private Object storable(Object value, Object base) {
        return scale == 0 ? value : Variables.storable(value, base);
    }

    @Override
    Object read(Object[] arguments) {
        Object base = base(arguments);
        long at = offset(arguments);
        return letter == 'L' ? UNSAFE.getReferenceVolatile(base, at) : Primitives.box(letter, load(base, at, letter));
    }

    @Override
    void write(Object[] arguments, Object value) {
        Object base = base(arguments);
        long at = offset(arguments);
        if (letter == 'L') {
            UNSAFE.putReferenceVolatile(base, at, storable(value, base));
        } else {
            store(base, at, letter, Primitives.bits(value, letter));
        }
    }

    @Override
    boolean replace(Object[] arguments, Object expected, Object value) {
        Object base = base(arguments);
        long at = offset(arguments);
        return letter == 'L'
                ? UNSAFE.compareAndSetReference(base, at, expected, storable(value, base))
                : swap(base, at, letter, Primitives.bits(expected, letter), Primitives.bits(value, letter));
    }

    /** The bits of an aligned primitive. */
    static long load(Object base, long at, char letter) {
        return switch (letter) {
            case 'Z', 'B' -> UNSAFE.getByteVolatile(base, at);
            case 'C', 'S' -> UNSAFE.getShortVolatile(base, at);
            case 'I', 'F' -> UNSAFE.getIntVolatile(base, at);
            default -> UNSAFE.getLongVolatile(base, at);
        };
    }

    static void store(Object base, long at, char letter, long bits) {
        switch (letter) {
            case 'Z', 'B' -> UNSAFE.putByteVolatile(base, at, (byte) bits);
            case 'C', 'S' -> UNSAFE.putShortVolatile(base, at, (short) bits);
            case 'I', 'F' -> UNSAFE.putIntVolatile(base, at, (int) bits);
            default -> UNSAFE.putLongVolatile(base, at, bits);
        }
    }

    static boolean swap(Object base, long at, char letter, long old, long bits) {
        return switch (letter) {
            case 'Z', 'B' -> UNSAFE.compareAndSetByte(base, at, (byte) old, (byte) bits);
            case 'C', 'S' -> UNSAFE.compareAndSetShort(base, at, (short) old, (short) bits);
            case 'I', 'F' -> UNSAFE.compareAndSetInt(base, at, (int) old, (int) bits);
            default -> UNSAFE.compareAndSetLong(base, at, old, bits);
        };
    }
}
