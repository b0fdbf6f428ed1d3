package java.lang.invoke;

import fulmar.invoke.Value;
import fulmar.link.Transparent;
import fulmar.reflect.Primitives;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.invoke.VarHandle.AccessType;
import java.lang.invoke.VarHandle.VarHandleDesc;
import java.util.Optional;

/** What a handle that is found at run time reads and writes. Its coordinates say which object, and where in it. */
abstract class Variable {
    final Class<?> type;
    final char letter;
    final int coordinateCount;
    private final Class<?>[] coordinateTypes;
    private final boolean isReadOnly;

    Variable(Class<?> type, boolean isReadOnly, Class<?>... coordinateTypes) {
        this.type = type;
        this.letter = Primitives.letter(type);
        this.isReadOnly = isReadOnly;
        this.coordinateCount = coordinateTypes.length;
        this.coordinateTypes = coordinateTypes;
    }

    /** Throws if the coordinates do not allow this kind of access. */
    @Transparent
    void check(Value coordinates, boolean writes, boolean isPlain) {}

    /** Volatile, unless it is plain. */
    abstract Value read(Value coordinates, boolean isPlain);

    abstract void write(Value coordinates, Value value, boolean isPlain);

    /** Atomic. Primitives are compared by their bits. */
    abstract boolean replace(Value coordinates, Value expected, Value value);

    abstract Optional<VarHandleDesc> describe();

    /** The JDK's way to this, a switch on an enum, would link all of {@code java.lang.constant}. */
    final MethodType typeOf(AccessType access) {
        Class<?> result = access.isMonomorphicInReturnType ? access.returnType : type;
        MethodType getter = MethodType.methodType(result, coordinateTypes);
        if (access == AccessType.GET) {
            return getter;
        }
        boolean compares = access == AccessType.COMPARE_AND_SET || access == AccessType.COMPARE_AND_EXCHANGE;
        return compares ? getter.appendParameterTypes(type, type) : getter.appendParameterTypes(type);
    }

    boolean supports(AccessMode mode) {
        char operator = VariableAccess.operatorOf(mode);
        String without = operator == '=' ? "" : operator == '+' ? "LZ" : "LFD";
        return mode.at == AccessType.GET || !isReadOnly && without.indexOf(letter) < 0;
    }
}
