package java.lang.reflect;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Primitives;

/** Reads and writes the elements of any array. Primitives go through their boxes. */
@Patch(Array.class)
final class ArrayElementsPatch {
    @Substitute
    public static int getLength(Object array) {
        return switch (elementLetter(array)) {
            case 'Z' -> ((boolean[]) array).length;
            case 'B' -> ((byte[]) array).length;
            case 'C' -> ((char[]) array).length;
            case 'S' -> ((short[]) array).length;
            case 'I' -> ((int[]) array).length;
            case 'J' -> ((long[]) array).length;
            case 'F' -> ((float[]) array).length;
            case 'D' -> ((double[]) array).length;
            default -> ((Object[]) array).length;
        };
    }

    @Substitute
    public static Object get(Object array, int index) {
        checkIndex(array, index);
        return switch (elementLetter(array)) {
            case 'Z' -> Boolean.valueOf(((boolean[]) array)[index]);
            case 'B' -> Byte.valueOf(((byte[]) array)[index]);
            case 'C' -> Character.valueOf(((char[]) array)[index]);
            case 'S' -> Short.valueOf(((short[]) array)[index]);
            case 'I' -> Integer.valueOf(((int[]) array)[index]);
            case 'J' -> Long.valueOf(((long[]) array)[index]);
            case 'F' -> Float.valueOf(((float[]) array)[index]);
            case 'D' -> Double.valueOf(((double[]) array)[index]);
            default -> ((Object[]) array)[index];
        };
    }

    @Substitute
    public static void set(Object array, int index, Object value) {
        char letter = elementLetter(array);
        // A null in place of a primitive is refused before the index is looked at, and a mismatch after.
        if (letter == 'L' || value != null) {
            checkIndex(array, index);
        }
        if (letter != 'L') {
            Primitives.store(array, letter, index, Primitives.checkedBits(value, letter));
        } else if (value == null || array.getClass().getComponentType().isInstance(value)) {
            ((Object[]) array)[index] = value;
        } else {
            throw new IllegalArgumentException("array element type mismatch");
        }
    }

    private static char elementLetter(Object array) {
        if (!array.getClass().isArray()) {
            throw new IllegalArgumentException("Argument is not an array");
        }
        return Primitives.letter(array.getClass().getComponentType());
    }

    private static void checkIndex(Object array, int index) {
        if (index < 0 || index >= getLength(array)) {
            throw new ArrayIndexOutOfBoundsException();
        }
    }

    private static Object primitiveArray(Object array) {
        if (elementLetter(array) == 'L') {
            throw new IllegalArgumentException("Argument is not an array of primitive type");
        }
        return array;
    }

    private static long bits(Object array, int index, char letter) {
        return Primitives.checkedBits(get(primitiveArray(array), index), letter);
    }

    @Substitute
    public static boolean getBoolean(Object array, int index) {
        return bits(array, index, 'Z') != 0;
    }

    @Substitute
    public static byte getByte(Object array, int index) {
        return (byte) bits(array, index, 'B');
    }

    @Substitute
    public static char getChar(Object array, int index) {
        return (char) bits(array, index, 'C');
    }

    @Substitute
    public static short getShort(Object array, int index) {
        return (short) bits(array, index, 'S');
    }

    @Substitute
    public static int getInt(Object array, int index) {
        return (int) bits(array, index, 'I');
    }

    @Substitute
    public static long getLong(Object array, int index) {
        return bits(array, index, 'J');
    }

    @Substitute
    public static float getFloat(Object array, int index) {
        return Float.intBitsToFloat((int) bits(array, index, 'F'));
    }

    @Substitute
    public static double getDouble(Object array, int index) {
        return Double.longBitsToDouble(bits(array, index, 'D'));
    }

    @Substitute
    public static void setBoolean(Object array, int index, boolean value) {
        set(primitiveArray(array), index, value);
    }

    @Substitute
    public static void setByte(Object array, int index, byte value) {
        set(primitiveArray(array), index, value);
    }

    @Substitute
    public static void setChar(Object array, int index, char value) {
        set(primitiveArray(array), index, value);
    }

    @Substitute
    public static void setShort(Object array, int index, short value) {
        set(primitiveArray(array), index, value);
    }

    @Substitute
    public static void setInt(Object array, int index, int value) {
        set(primitiveArray(array), index, value);
    }

    @Substitute
    public static void setLong(Object array, int index, long value) {
        set(primitiveArray(array), index, value);
    }

    @Substitute
    public static void setFloat(Object array, int index, float value) {
        set(primitiveArray(array), index, value);
    }

    @Substitute
    public static void setDouble(Object array, int index, double value) {
        set(primitiveArray(array), index, value);
    }
}
