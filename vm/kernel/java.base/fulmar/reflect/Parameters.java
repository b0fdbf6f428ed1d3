package fulmar.reflect;

import fulmar.invoke.Value;
import fulmar.link.Transparent;

/** A list of parameters, which checks and unboxes the arguments of a reflective call. Null is the empty one. */
public final class Parameters {
    private final int count;
    private final Class<?> type;
    private final char letter;
    private final Parameters rest;

    private Parameters(int count, Class<?> type, Parameters rest) {
        this.count = count;
        this.type = type;
        this.letter = Primitives.letter(type);
        this.rest = rest;
    }

    public static Parameters of(Class<?>[] types) {
        Parameters list = null;
        for (int count = 1; count <= types.length; count++) {
            list = new Parameters(count, types[types.length - count], list);
        }
        return list;
    }

    @Transparent
    public static Value accept(Parameters list, Object[] arguments) {
        if ((arguments == null ? 0 : arguments.length) != (list == null ? 0 : list.count)) {
            throw new IllegalArgumentException("wrong number of arguments");
        }
        return list == null ? null : list.acceptFrom(arguments, 0);
    }

    @Transparent
    private Value acceptFrom(Object[] arguments, int index) {
        Object reference = arguments[index];
        long bits = 0;
        if (letter != 'L') {
            bits = Primitives.checkedBits(reference, letter);
            reference = null;
        } else if (reference != null && !type.isInstance(reference)) {
            throw new IllegalArgumentException("argument type mismatch");
        }
        return new Value(reference, bits, index + 1 == arguments.length ? null : rest.acceptFrom(arguments, index + 1));
    }
}
