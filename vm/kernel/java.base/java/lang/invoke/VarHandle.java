package java.lang.invoke;

import fulmar.invoke.Variables;
import fulmar.reflect.Primitives;
import java.util.HashMap;
import java.util.List;

/**
 * A variable that is found at run time. Accesses through a handle in a {@code static final} field
 * never come here: the packer rewrites them. Those that do are all sequentially consistent.
 */
public abstract class VarHandle {
    private final Class<?> type;
    private final Class<?>[] coordinates;
    private final boolean isReadOnly;
    private final HashMap<String, MethodHandle> accessors = new HashMap<>();

    VarHandle(Class<?> type, boolean isReadOnly, Class<?>... coordinates) {
        this.type = type;
        this.isReadOnly = isReadOnly;
        this.coordinates = coordinates;
    }

    /** The coordinates lead the arguments. */
    abstract Object read(Object[] arguments);

    abstract void write(Object[] arguments, Object value);

    /** Atomic. Primitives are compared by their bits. */
    abstract boolean replace(Object[] arguments, Object expected, Object value);

    public Class<?> varType() {
        return type;
    }

    public List<Class<?>> coordinateTypes() {
        return List.of(coordinates);
    }

    @Override
    public final String toString() {
        return "VarHandle[varType=" + type.getName() + ", coord=" + coordinateTypes() + "]";
    }

    /** The access mode whose method has this name. */
    final synchronized MethodHandle accessor(String mode) {
        MethodHandle accessor = accessors.get(mode);
        if (accessor == null) {
            accessor = makeAccessor(mode);
            accessors.put(mode, accessor);
        }
        return accessor;
    }

    MethodHandle makeAccessor(String mode) {
        MethodType getter = MethodType.methodType(type, coordinates);
        MethodType unary = getter.appendParameterTypes(type);
        int first = coordinates.length;
        if (mode.startsWith("get") && !mode.startsWith("getAnd")) {
            return new MethodHandle(getter, this::read);
        }
        char letter = Primitives.letter(type);
        String without = mode.startsWith("getAndAdd") ? "LZ" : mode.startsWith("getAndBitwise") ? "LFD" : "";
        if (isReadOnly || without.indexOf(letter) >= 0) {
            throw new UnsupportedOperationException();
        }
        if (mode.startsWith("set")) {
            return new MethodHandle(unary.changeReturnType(void.class), arguments -> {
                write(arguments, arguments[first]);
                return null;
            });
        }
        if (mode.startsWith("getAnd")) {
            return new MethodHandle(unary, arguments -> {
                Object old;
                do {
                    old = read(arguments);
                } while (!replace(arguments, old, combine(mode, letter, old, arguments[first])));
                return old;
            });
        }
        MethodType binary = unary.appendParameterTypes(type);
        if (mode.startsWith("compareAndExchange")) {
            return new MethodHandle(binary, arguments -> exchange(arguments, arguments[first], arguments[first + 1]));
        }
        return new MethodHandle(binary.changeReturnType(boolean.class),
                arguments -> replace(arguments, arguments[first], arguments[first + 1]));
    }

    private Object exchange(Object[] arguments, Object expected, Object value) {
        char letter = Primitives.letter(type);
        while (!replace(arguments, expected, value)) {
            Object seen = read(arguments);
            if (letter == 'L' ? seen != expected : Primitives.bits(seen, letter) != Primitives.bits(expected, letter)) {
                return seen;
            }
        }
        return expected;
    }

    private static Object combine(String mode, char letter, Object old, Object operand) {
        if (mode.startsWith("getAndSet")) {
            return operand;
        } else if (letter == 'F') {
            return (Float) old + (Float) operand;
        } else if (letter == 'D') {
            return (Double) old + (Double) operand;
        }
        long left = Primitives.bits(old, letter);
        long right = Primitives.bits(operand, letter);
        return Primitives.box(letter, mode.startsWith("getAndAdd") ? left + right
                : mode.startsWith("getAndBitwiseOr") ? left | right
                : mode.startsWith("getAndBitwiseAnd") ? left & right : left ^ right);
    }

    public static void fullFence() {
        Variables.UNSAFE.fullFence();
    }

    public static void acquireFence() {
        Variables.UNSAFE.loadFence();
    }

    public static void releaseFence() {
        Variables.UNSAFE.storeFence();
    }

    public static void loadLoadFence() {
        Variables.UNSAFE.loadFence();
    }

    public static void storeStoreFence() {
        Variables.UNSAFE.storeFence();
    }

    /** Call sites are adapted either way. */
    public VarHandle withInvokeExactBehavior() {
        return this;
    }

    public VarHandle withInvokeBehavior() {
        return this;
    }
}
