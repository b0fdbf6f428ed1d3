package fulmar.os;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The fields of C structures, which are little-endian on every target. Text is UTF-8. */
public final class Struct {
    private Struct() {}

    public static long get(byte[] bytes, int offset, int size) {
        long value = 0;
        for (int i = offset + size - 1; i >= offset; i--) {
            value = value << Byte.SIZE | bytes[i] & 0xff;
        }
        return value;
    }

    public static int getInt(byte[] bytes, int offset) {
        return (int) get(bytes, offset, Integer.BYTES);
    }

    public static byte[] put(byte[] bytes, int offset, int size, long value) {
        for (int i = 0; i < size; i++) {
            bytes[offset + i] = (byte) (value >> i * Byte.SIZE);
        }
        return bytes;
    }

    public static byte[] ofInt(int value) {
        return put(new byte[Integer.BYTES], 0, Integer.BYTES, value);
    }

    public static byte[] ofInts(int... values) {
        byte[] bytes = new byte[values.length * Integer.BYTES];
        for (int i = 0; i < values.length; i++) {
            put(bytes, i * Integer.BYTES, Integer.BYTES, values[i]);
        }
        return bytes;
    }

    /** The bytes from {@code offset} to the next zero, or to the end. */
    public static byte[] getString(byte[] bytes, int offset) {
        int end = offset;
        while (end < bytes.length && bytes[end] != 0) {
            end++;
        }
        return Arrays.copyOfRange(bytes, offset, end);
    }

    /** The strings of a list in which a zero ends each. */
    public static List<byte[]> getStrings(byte[] bytes) {
        List<byte[]> strings = new ArrayList<>();
        for (int at = 0; at < bytes.length; at += strings.get(strings.size() - 1).length + 1) {
            strings.add(getString(bytes, at));
        }
        return strings;
    }

    public static byte[] encode(String text) {
        return text.getBytes(sun.nio.cs.UTF_8.INSTANCE);
    }

    public static String decode(byte[] bytes) {
        return new String(bytes, sun.nio.cs.UTF_8.INSTANCE);
    }
}
