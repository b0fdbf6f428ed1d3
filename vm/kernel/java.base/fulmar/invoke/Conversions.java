package fulmar.invoke;

import fulmar.link.Transparent;
import fulmar.reflect.Primitives;
import java.util.Objects;

/** The forms that convert a value from one type to another. */
public final class Conversions {
    private Conversions() {}

    /**
     * Converts as {@code asType} does if {@code isStrict}, and else as {@code explicitCastArguments}, which have
     * checked that they may. Returns null if the value will do as it is.
     */
    public static Form between(Class<?> from, Class<?> to, boolean isStrict) {
        char source = Primitives.letter(from);
        char wanted = Primitives.letter(to);
        if (wanted == 'V' || to.isAssignableFrom(from)) {
            return null;
        } else if (source == 'V') {
            return ArgumentForms.constant(Value.of(0));
        } else if (source == 'L') {
            return wanted == 'L' ? cast(to) : unbox(wanted, isStrict);
        } else if (wanted != 'L') {
            return castPrimitive(source, wanted);
        }
        return to.isInstance(Primitives.box(source, 0)) ? box(source) : ControlForms.then(box(source), cast(to));
    }

    /** Converts an object to a {@code to} now, as {@code asType} would at a call. */
    public static Value fromObject(Object value, Class<?> to) {
        char wanted = Primitives.letter(to);
        return wanted == 'L' ? Value.of(to.cast(value)) : Value.of(unboxed(value, wanted, true));
    }

    private static Form cast(Class<?> to) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value value) {
                if (value.reference != null && !to.isInstance(value.reference)) {
                    throw cannotCast(value.reference, to);
                }
                return value;
            }
        };
    }

    private static Form castPrimitive(char from, char to) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value value) {
                return Value.of(Primitives.cast(value.bits, from, to));
            }
        };
    }

    private static Form box(char from) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value value) {
                return Value.of(Primitives.box(from, value.bits));
            }
        };
    }

    private static Form unbox(char to, boolean isStrict) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value value) {
                return Value.of(unboxed(value.reference, to, isStrict));
            }
        };
    }

    /** Unless {@code isStrict}, null is zero and the value may be narrowed. */
    @Transparent
    private static long unboxed(Object box, char to, boolean isStrict) {
        char held = Primitives.letterIn(box);
        if (held == to) {
            return Primitives.unbox(box, held);
        } else if (box == null && !isStrict) {
            return 0;
        }
        Objects.requireNonNull(box);
        if (isStrict ? !Primitives.widens(held, to) : held == 'L') {
            throw cannotCast(box, Primitives.box(to, 0).getClass());
        }
        return Primitives.cast(Primitives.unbox(box, held), held, to);
    }

    private static ClassCastException cannotCast(Object value, Class<?> to) {
        return new ClassCastException("Cannot cast " + value.getClass().getName() + " to " + to.getName());
    }
}
