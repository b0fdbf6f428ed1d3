package java.lang.invoke;

import fulmar.Vm;
import fulmar.invoke.Value;
import fulmar.invoke.Variables;
import fulmar.link.Transparent;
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
    /** The class of a static field, and otherwise null. */
    private final Class<?> staticOwner;
    /** Of the field, or of element 0. */
    private final long offset;
    /** The size of an element, or 0 for a field. */
    private final int scale;

    private MemoryVariable(
            Class<?> type, boolean isReadOnly, Field field, long offset, int scale, Class<?>... coordinates) {
        super(type, isReadOnly, coordinates);
        this.field = field;
        this.staticOwner = coordinates.length == 0 ? field.getDeclaringClass() : null;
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

    @Override
    Optional<VarHandleDesc> describe() {
        Optional<ClassDesc> value = type.describeConstable();
        if (field == null) {
            return value.map(element -> VarHandleDesc.ofArray(element.arrayType()));
        }
        return field.getDeclaringClass().describeConstable().flatMap(owner -> value.map(held -> staticOwner != null
                ? VarHandleDesc.ofStaticField(owner, field.getName(), held)
                : VarHandleDesc.ofField(owner, field.getName(), held)));
    }

    @Transparent
    private Object base(Value coordinates) {
        if (staticOwner != null) {
            Vm.initialize(staticOwner);
            return null;
        }
        return Objects.requireNonNull(coordinates.reference);
    }

    @Transparent
    private long offset(Value coordinates) {
        return scale == 0 ? offset : Variables.element(
                (int) coordinates.next.bits, Array.getLength(coordinates.reference), (int) offset, scale);
    }

    @Transparent
    private Object storable(Value value, Object base) {
        return scale == 0 ? value.reference : Variables.storable(value.reference, base);
    }

    @Override
    @Transparent
    Value read(Value coordinates, boolean isPlain) {
        Object base = base(coordinates);
        long at = offset(coordinates);
        return letter != 'L' ? Value.of(load(base, at, letter, isPlain))
                : Value.of(isPlain ? UNSAFE.getReference(base, at) : UNSAFE.getReferenceVolatile(base, at));
    }

    @Override
    @Transparent
    void write(Value coordinates, Value value, boolean isPlain) {
        Object base = base(coordinates);
        long at = offset(coordinates);
        if (letter != 'L') {
            store(base, at, letter, value.bits, isPlain);
        } else if (isPlain) {
            UNSAFE.putReference(base, at, storable(value, base));
        } else {
            UNSAFE.putReferenceVolatile(base, at, storable(value, base));
        }
    }

    @Override
    @Transparent
    boolean replace(Value coordinates, Value expected, Value value) {
        Object base = base(coordinates);
        long at = offset(coordinates);
        return letter == 'L'
                ? UNSAFE.compareAndSetReference(base, at, expected.reference, storable(value, base))
                : swap(base, at, letter, expected.bits, value.bits);
    }

    /** The bits of an aligned primitive. */
    @Transparent
    static long load(Object base, long at, char letter, boolean isPlain) {
        return switch (letter) {
            case 'Z', 'B' -> isPlain ? UNSAFE.getByte(base, at) : UNSAFE.getByteVolatile(base, at);
            case 'C' -> isPlain ? UNSAFE.getChar(base, at) : UNSAFE.getCharVolatile(base, at);
            case 'S' -> isPlain ? UNSAFE.getShort(base, at) : UNSAFE.getShortVolatile(base, at);
            case 'I', 'F' -> isPlain ? UNSAFE.getInt(base, at) : UNSAFE.getIntVolatile(base, at);
            default -> isPlain ? UNSAFE.getLong(base, at) : UNSAFE.getLongVolatile(base, at);
        };
    }

    @Transparent
    static void store(Object base, long at, char letter, long bits, boolean isPlain) {
        if (isPlain) {
            switch (letter) {
                case 'Z', 'B' -> UNSAFE.putByte(base, at, (byte) bits);
                case 'C', 'S' -> UNSAFE.putShort(base, at, (short) bits);
                case 'I', 'F' -> UNSAFE.putInt(base, at, (int) bits);
                default -> UNSAFE.putLong(base, at, bits);
            }
        } else {
            switch (letter) {
                case 'Z', 'B' -> UNSAFE.putByteVolatile(base, at, (byte) bits);
                case 'C', 'S' -> UNSAFE.putShortVolatile(base, at, (short) bits);
                case 'I', 'F' -> UNSAFE.putIntVolatile(base, at, (int) bits);
                default -> UNSAFE.putLongVolatile(base, at, bits);
            }
        }
    }

    @Transparent
    static boolean swap(Object base, long at, char letter, long old, long bits) {
        return switch (letter) {
            case 'Z', 'B' -> UNSAFE.compareAndSetByte(base, at, (byte) old, (byte) bits);
            case 'C', 'S' -> UNSAFE.compareAndSetShort(base, at, (short) old, (short) bits);
            case 'I', 'F' -> UNSAFE.compareAndSetInt(base, at, (int) old, (int) bits);
            default -> UNSAFE.compareAndSetLong(base, at, old, bits);
        };
    }
}
