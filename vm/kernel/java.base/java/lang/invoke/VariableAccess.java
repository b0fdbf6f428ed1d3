package java.lang.invoke;

import fulmar.invoke.Form;
import fulmar.invoke.Value;
import fulmar.link.Transparent;
import fulmar.reflect.Primitives;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.invoke.VarHandle.AccessType;

/** One mode of access to a variable, which supports it. Any but a plain one is sequentially consistent. */
final class VariableAccess implements Form {
    private final Variable variable;
    private final AccessType type;
    private final boolean isPlain;
    /** What an update does with its operand: one of {@code = + | & ^}. */
    private final char operator;

    VariableAccess(Variable variable, AccessMode mode) {
        this.variable = variable;
        type = mode.at;
        isPlain = mode == AccessMode.GET || mode == AccessMode.SET;
        operator = operatorOf(mode);
    }

    static char operatorOf(AccessMode mode) {
        String name = mode.methodName();
        return name.contains("Add") ? '+' : name.contains("BitwiseOr") ? '|' : name.contains("BitwiseAnd") ? '&'
                : name.contains("BitwiseXor") ? '^' : '=';
    }

    @Override
    @Transparent
    public Value call(Value arguments) {
        variable.check(arguments, type != AccessType.GET, isPlain);
        if (type == AccessType.GET) {
            return variable.read(arguments, isPlain);
        }
        Value operand = Value.skip(arguments, variable.coordinateCount);
        if (type == AccessType.SET) {
            variable.write(arguments, operand, isPlain);
            return null;
        } else if (type == AccessType.COMPARE_AND_SET) {
            return Value.of(variable.replace(arguments, operand, operand.next) ? 1 : 0);
        } else if (type == AccessType.COMPARE_AND_EXCHANGE) {
            return exchange(arguments, operand, operand.next);
        }
        return update(arguments, operand);
    }

    @Transparent
    private Value exchange(Value coordinates, Value expected, Value value) {
        while (!variable.replace(coordinates, expected, value)) {
            Value seen = variable.read(coordinates, false);
            if (variable.letter == 'L' ? seen.reference != expected.reference : seen.bits != expected.bits) {
                return seen;
            }
        }
        return expected;
    }

    @Transparent
    private Value update(Value coordinates, Value operand) {
        Value old;
        do {
            old = variable.read(coordinates, false);
        } while (!variable.replace(coordinates, old, operator == '=' ? operand : Value.of(apply(old.bits, operand.bits))));
        return old;
    }

    @Transparent
    private long apply(long left, long right) {
        char letter = variable.letter;
        if (letter == 'F') {
            return Float.floatToRawIntBits(Float.intBitsToFloat((int) left) + Float.intBitsToFloat((int) right));
        } else if (letter == 'D') {
            return Double.doubleToRawLongBits(Double.longBitsToDouble(left) + Double.longBitsToDouble(right));
        }
        long bits = operator == '+' ? left + right
                : operator == '|' ? left | right : operator == '&' ? left & right : left ^ right;
        return Primitives.narrow(bits, letter);
    }
}
