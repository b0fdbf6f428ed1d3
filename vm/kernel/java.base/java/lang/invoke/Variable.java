package java.lang.invoke;

import fulmar.reflect.Primitives;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.invoke.VarHandle.AccessType;
import java.lang.invoke.VarHandle.VarHandleDesc;
import java.util.Optional;

/** What a handle that is found at run time reads and writes. Every access is sequentially consistent. */
abstract class Variable {
    final Class<?> type;
    final char letter;
    private final Class<?>[] coordinates;
    private final boolean isReadOnly;

    Variable(Class<?> type, boolean isReadOnly, Class<?>... coordinates) {
        this.type = type;
        this.letter = Primitives.letter(type);
        this.isReadOnly = isReadOnly;
        this.coordinates = coordinates;
    }

    /** The coordinates lead the arguments. */
    abstract Object read(Object[] arguments);

    abstract void write(Object[] arguments, Object value);

    /** Atomic. Primitives are compared by their bits. */
    abstract boolean replace(Object[] arguments, Object expected, Object value);

    abstract Optional<VarHandleDesc> describe();

    final FunctionHandle getter() {
        return new FunctionHandle(MethodType.methodType(type, coordinates), this::read);
    }

    final FunctionHandle setter() {
        MethodType setting = MethodType.methodType(void.class, coordinates).appendParameterTypes(type);
        return new FunctionHandle(setting, arguments -> {
            write(arguments, arguments[coordinates.length]);
            return null;
        });
    }

    /** The JDK's way to this, a switch on an enum, would link all of {@code java.lang.constant}. */
    final MethodType typeOf(AccessType access) {
        Class<?> result = access.isMonomorphicInReturnType ? access.returnType : type;
        MethodType getter = MethodType.methodType(result, coordinates);
        if (access == AccessType.GET) {
            return getter;
        }
        boolean compares = access == AccessType.COMPARE_AND_SET || access == AccessType.COMPARE_AND_EXCHANGE;
        return compares ? getter.appendParameterTypes(type, type) : getter.appendParameterTypes(type);
    }

    boolean supports(AccessMode mode) {
        String name = mode.methodName();
        String without = name.startsWith("getAndAdd") ? "LZ" : name.startsWith("getAndBitwise") ? "LFD" : "";
        return mode.at == AccessType.GET || !isReadOnly && without.indexOf(letter) < 0;
    }

    /** The mode is supported, and the arguments are of its type. */
    Object access(AccessMode mode, Object[] arguments) {
        int first = coordinates.length;
        if (mode.at == AccessType.GET) {
            return read(arguments);
        } else if (mode.at == AccessType.SET) {
            write(arguments, arguments[first]);
            return null;
        } else if (mode.at == AccessType.COMPARE_AND_SET) {
            return replace(arguments, arguments[first], arguments[first + 1]);
        } else if (mode.at == AccessType.COMPARE_AND_EXCHANGE) {
            return exchange(arguments, arguments[first], arguments[first + 1]);
        }
        Object old;
        do {
            old = read(arguments);
        } while (!replace(arguments, old, combine(mode.methodName(), old, arguments[first])));
        return old;
    }

    private Object exchange(Object[] arguments, Object expected, Object value) {
        while (!replace(arguments, expected, value)) {
            Object seen = read(arguments);
            if (letter == 'L' ? seen != expected : Primitives.bits(seen, letter) != Primitives.bits(expected, letter)) {
                return seen;
            }
        }
        return expected;
    }

    private Object combine(String mode, Object old, Object operand) {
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
}
