package java.lang.invoke;

import fulmar.reflect.Primitives;
import java.util.Objects;

/** Gives a handle another type, by converting its boxed arguments and result. */
final class Conversions {
    private Conversions() {}

    static MethodHandle exactly(MethodHandle handle, MethodType site) {
        if (handle.type() != site) {
            throw new WrongMethodTypeException("expected " + handle.type() + " but found " + site);
        }
        return handle;
    }

    /** As {@code asType} if {@code isStrict}, and else as {@code explicitCastArguments}. Nothing is checked yet. */
    static MethodHandle adapt(MethodHandle target, MethodType wanted, boolean isStrict) {
        MethodType type = target.type();
        return type == wanted ? target : new FunctionHandle(wanted, arguments -> {
            for (int i = 0; i < arguments.length; i++) {
                Class<?> parameter = type.parameterType(i);
                arguments[i] = isStrict ? convert(arguments[i], parameter) : cast(arguments[i], parameter);
            }
            Object result = FunctionHandle.call(target, arguments);
            return isStrict && type.returnType() != void.class
                    ? convert(result, wanted.returnType())
                    : cast(result, wanted.returnType());
        });
    }

    /** Casts a reference, or widens what is in a box. */
    static Object convert(Object value, Class<?> to) {
        char letter = Primitives.letter(to);
        if (letter == 'L' || letter == 'V') {
            return letter == 'L' ? to.cast(value) : null;
        }
        char held = Primitives.letterIn(Objects.requireNonNull(value));
        if (!Primitives.widens(held, letter)) {
            throw new ClassCastException(
                    "Cannot cast " + value.getClass().getName() + " to " + zero(to).getClass().getName());
        }
        return held == letter ? value : Primitives.box(letter, Primitives.bits(value, letter));
    }

    /** As a cast in Java, except that null is zero and a boolean is the lowest bit. */
    private static Object cast(Object value, Class<?> to) {
        char letter = Primitives.letter(to);
        if (value == null || letter == 'V') {
            return zero(to);
        } else if (letter == 'L') {
            return to.cast(value);
        }
        Number number = value instanceof Boolean truth ? (Number) (truth ? 1 : 0)
                : value instanceof Character unit ? (Number) (int) unit : (Number) value;
        return Primitives.box(letter, switch (letter) {
            case 'Z' -> number.intValue() & 1;
            case 'J', 'F', 'D' -> Primitives.bits(number, letter);
            default -> number.intValue();
        });
    }

    static Object zero(Class<?> type) {
        return Primitives.box(Primitives.letter(type), 0);
    }
}
