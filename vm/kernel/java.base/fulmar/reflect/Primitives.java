package fulmar.reflect;

import fulmar.link.Transparent;

/**
 * Converts primitive values, and moves them in and out of their boxes. A type is known by its letter, and a value is
 * its bits, as {@link fulmar.invoke.Value} holds them.
 */
public final class Primitives {
    private Primitives() {}

    /** The first letter of the type's descriptor, with {@code L} for arrays too. */
    public static char letter(Class<?> type) {
        return !type.isPrimitive() ? 'L' : type == int.class ? 'I' : type == long.class ? 'J'
                : type == boolean.class ? 'Z' : type == void.class ? 'V' : type == double.class ? 'D'
                : type == float.class ? 'F' : type == byte.class ? 'B' : type == char.class ? 'C' : 'S';
    }

    /** The letter of the primitive in a box, or {@code L}. */
    @Transparent
    public static char letterIn(Object box) {
        return box instanceof Integer ? 'I' : box instanceof Long ? 'J' : box instanceof Boolean ? 'Z'
                : box instanceof Double ? 'D' : box instanceof Float ? 'F' : box instanceof Byte ? 'B'
                : box instanceof Character ? 'C' : box instanceof Short ? 'S' : 'L';
    }

    @Transparent
    public static boolean widens(char from, char to) {
        return from == to || to != 'C' && rank(from) > 0 && rank(from) < rank(to);
    }

    /** A number widens to those of higher rank, except that nothing widens to a {@code char}. */
    @Transparent
    private static int rank(char letter) {
        return switch (letter) {
            case 'B' -> 1;
            case 'S', 'C' -> 2;
            case 'I' -> 3;
            case 'J' -> 4;
            case 'F' -> 5;
            case 'D' -> 6;
            default -> 0;
        };
    }

    /** As a cast in Java. A boolean is the lowest bit of an {@code int}. */
    @Transparent
    public static long cast(long bits, char from, char to) {
        if (from == to) {
            return bits;
        } else if (from == 'F' || from == 'D') {
            double number = from == 'F' ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
            return to == 'F' ? Float.floatToRawIntBits((float) number) : to == 'D' ? Double.doubleToRawLongBits(number)
                    : to == 'J' ? (long) number : narrow((int) number, to);
        }
        // ARMv7 has instructions to convert an int, but not a long.
        return to == 'F' ? Float.floatToRawIntBits(from == 'J' ? (float) bits : (float) (int) bits)
                : to == 'D' ? Double.doubleToRawLongBits(from == 'J' ? (double) bits : (double) (int) bits)
                : narrow(bits, to);
    }

    /** The value that the low bits stand for. */
    @Transparent
    public static long narrow(long bits, char letter) {
        return switch (letter) {
            case 'Z' -> bits & 1;
            case 'B' -> (byte) bits;
            case 'C' -> (char) bits;
            case 'S' -> (short) bits;
            case 'I', 'F' -> (int) bits;
            default -> bits;
        };
    }

    /** {@code letter} is {@link #letterIn} the box. */
    @Transparent
    public static long unbox(Object box, char letter) {
        return switch (letter) {
            case 'Z' -> (Boolean) box ? 1 : 0;
            case 'B' -> (Byte) box;
            case 'C' -> (Character) box;
            case 'S' -> (Short) box;
            case 'I' -> (Integer) box;
            case 'J' -> (Long) box;
            case 'F' -> Float.floatToRawIntBits((Float) box);
            default -> Double.doubleToRawLongBits((Double) box);
        };
    }

    /** Null if the type is not a primitive's. */
    @Transparent
    public static Object box(char letter, long bits) {
        return switch (letter) {
            case 'Z' -> Boolean.valueOf((byte) bits != 0);
            case 'B' -> Byte.valueOf((byte) bits);
            case 'C' -> Character.valueOf((char) bits);
            case 'S' -> Short.valueOf((short) bits);
            case 'I' -> Integer.valueOf((int) bits);
            case 'J' -> Long.valueOf(bits);
            case 'F' -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case 'D' -> Double.valueOf(Double.longBitsToDouble(bits));
            default -> null;
        };
    }

    /** The bits of a box's value as a {@code to}, if reflection allows that. */
    @Transparent
    public static long checkedBits(Object box, char to) {
        char held = letterIn(box);
        if (held == to) {
            return unbox(box, held);
        } else if (widens(held, to)) {
            return cast(unbox(box, held), held, to);
        }
        throw new IllegalArgumentException(box == null ? null : "argument type mismatch");
    }

    /** Sets an element of an array of primitives. */
    @Transparent
    public static void store(Object array, char letter, int index, long bits) {
        switch (letter) {
            case 'Z' -> ((boolean[]) array)[index] = bits != 0;
            case 'B' -> ((byte[]) array)[index] = (byte) bits;
            case 'C' -> ((char[]) array)[index] = (char) bits;
            case 'S' -> ((short[]) array)[index] = (short) bits;
            case 'I' -> ((int[]) array)[index] = (int) bits;
            case 'J' -> ((long[]) array)[index] = bits;
            case 'F' -> ((float[]) array)[index] = Float.intBitsToFloat((int) bits);
            default -> ((double[]) array)[index] = Double.longBitsToDouble(bits);
        }
    }
}
