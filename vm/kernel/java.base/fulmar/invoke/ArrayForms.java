package fulmar.invoke;

import static fulmar.invoke.Value.skip;
import static fulmar.invoke.Value.take;

import fulmar.link.Transparent;
import fulmar.reflect.Primitives;
import java.lang.reflect.Array;
import java.util.Objects;

/** The forms that move values in and out of arrays. */
public final class ArrayForms {
    private ArrayForms() {}

    /** Takes an array and an index. */
    public static Form getter(Class<?> arrayType) {
        char letter = Primitives.letter(arrayType.getComponentType());
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) {
                return get(arguments.reference, letter, (int) arguments.next.bits);
            }
        };
    }

    /** Takes an array, an index and a value. */
    public static Form setter(Class<?> arrayType) {
        char letter = Primitives.letter(arrayType.getComponentType());
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) {
                set(arguments.reference, letter, (int) arguments.next.bits, arguments.next.next);
                return null;
            }
        };
    }

    /** Replaces the array at {@code position} with its elements, of which it must have {@code count}. */
    public static Form spread(Form target, int position, Class<?> arrayType, int count) {
        char letter = Primitives.letter(arrayType.getComponentType());
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                Value spread = skip(arguments, position);
                Object array = spread.reference;
                if ((array != null || count > 0) && length(Objects.requireNonNull(array, "null array reference")) != count) {
                    throw wrongLength(count);
                }
                return target.call(take(arguments, position, elements(array, letter, 0, count, spread.next)));
            }
        };
    }

    private static IllegalArgumentException wrongLength(int count) {
        return new IllegalArgumentException("array is not of length " + count);
    }

    /** Replaces {@code count} arguments with an array of them. */
    public static Form collect(Form target, int position, Class<?> arrayType, int count) {
        Class<?> component = arrayType.getComponentType();
        char letter = Primitives.letter(component);
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                Object array = Array.newInstance(component, count);
                Value rest = fill(array, letter, 0, count, skip(arguments, position));
                return target.call(take(arguments, position, new Value(array, 0, rest)));
            }
        };
    }

    /** The elements from {@code start} up to {@code end}, and then {@code rest}. */
    @Transparent
    public static Value elements(Object array, char letter, int start, int end, Value rest) {
        return start == end ? rest : get(array, letter, start).before(elements(array, letter, start + 1, end, rest));
    }

    /** Returns the values that are left. */
    @Transparent
    private static Value fill(Object array, char letter, int start, int end, Value values) {
        if (start == end) {
            return values;
        }
        set(array, letter, start, values);
        return fill(array, letter, start + 1, end, values.next);
    }

    @Transparent
    private static int length(Object array) {
        return array instanceof Object[] references ? references.length : Array.getLength(array);
    }

    @Transparent
    private static Value get(Object array, char letter, int index) {
        return letter == 'L' ? Value.of(((Object[]) array)[index]) : Value.of(switch (letter) {
            case 'Z' -> ((boolean[]) array)[index] ? 1 : 0;
            case 'B' -> ((byte[]) array)[index];
            case 'C' -> ((char[]) array)[index];
            case 'S' -> ((short[]) array)[index];
            case 'I' -> ((int[]) array)[index];
            case 'J' -> ((long[]) array)[index];
            case 'F' -> Float.floatToRawIntBits(((float[]) array)[index]);
            default -> Double.doubleToRawLongBits(((double[]) array)[index]);
        });
    }

    @Transparent
    private static void set(Object array, char letter, int index, Value value) {
        if (letter == 'L') {
            ((Object[]) array)[index] = value.reference;
        } else {
            Primitives.store(array, letter, index, value.bits);
        }
    }
}
