package fulmar.reflect;

/** Moves primitive values in and out of their boxes, with the widening that reflection allows. */
public final class Primitives {
    /** Each widens to those after it. A {@code char} widens as a {@code short} does, and nothing widens to it. */
    private static final String NUMERIC = "BSIJFD";

    private Primitives() {}

    /** The first letter of the type's descriptor, with {@code L} for arrays too. */
    public static char letter(Class<?> type) {
        return !type.isPrimitive() ? 'L' : type == int.class ? 'I' : type == long.class ? 'J'
                : type == boolean.class ? 'Z' : type == void.class ? 'V' : type == double.class ? 'D'
                : type == float.class ? 'F' : type == byte.class ? 'B' : type == char.class ? 'C' : 'S';
    }

    /** The letter of the primitive in a box, or {@code L}. */
    public static char letterIn(Object box) {
        return box instanceof Integer ? 'I' : box instanceof Long ? 'J' : box instanceof Boolean ? 'Z'
                : box instanceof Double ? 'D' : box instanceof Float ? 'F' : box instanceof Byte ? 'B'
                : box instanceof Character ? 'C' : box instanceof Short ? 'S' : 'L';
    }

    public static boolean widens(char from, char to) {
        int rank = NUMERIC.indexOf(from == 'C' ? 'S' : from);
        return from == to || rank >= 0 && rank < NUMERIC.indexOf(to);
    }

    /** The bits of a box's value as a {@code to}, which it must widen to. */
    public static long bits(Object box, char to) {
        if (box instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        Number number = box instanceof Character letter ? (Number) Integer.valueOf(letter) : (Number) box;
        return switch (to) {
            case 'F' -> Float.floatToRawIntBits(number.floatValue());
            case 'D' -> Double.doubleToRawLongBits(number.doubleValue());
            default -> number.longValue();
        };
    }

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
    public static long checkedBits(Object box, char to) {
        if (box == null) {
            throw new IllegalArgumentException();
        }
        if (!widens(letterIn(box), to)) {
            throw new IllegalArgumentException("argument type mismatch");
        }
        return bits(box, to);
    }
}
