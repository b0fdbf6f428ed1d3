package fulmar.text;

import fulmar.Resources;
import fulmar.Vm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The values of one bundle, by the numbers of their keys. They are copied from a page, which is a resource
 * that is laid out to compress well: it is nearly all text, at about a byte for a character in any alphabet.
 *
 * <p>A page starts with its alphabet: the number of letters, their low bytes, and their high bytes. Each bundle
 * follows as the length of its name, that of its values in three bytes, the name, and the values. In those, a
 * byte is a letter from {@code 0x80} on, one of the marks below, or else ASCII.
 */
public final class Values {
    private static final int STRING_END = 0;
    private static final int ARRAY_END = 1;
    private static final int ELEMENT_END = 2;
    /** An array may start with a stem: text that its elements share, and for which {@link #STEM} stands. */
    private static final int STEM_END = 3;
    private static final int STEM = 4;
    /** The next byte counts keys that have no value. */
    private static final int SKIP = 5;
    /** A character follows, with its high byte first. */
    private static final int ESCAPE = 6;

    private static final int FIRST_LETTER = 0x80;
    private static final int OFFSET_BITS = 19;

    static final Values NONE = new Values(new byte[0], new byte[0]);

    private final byte[] alphabet;
    private final byte[] values;
    /** For each value, its key's number and then where it starts. */
    private final int[] index;

    private Values(byte[] alphabet, byte[] values) {
        this.alphabet = alphabet;
        this.values = values;
        index = index(values);
    }

    /** The bundle of this name, which may be empty, or null if the page is not packed. */
    @SuppressWarnings("deprecation")
    static Values find(String resource, String name) {
        int page = Vm.findResource(resource, 0);
        if (page < 0) {
            return null;
        }
        int alphabetBytes = Character.BYTES * (Resources.bytes(page, 0, 1)[0] & 0xff);
        for (int at = 1 + alphabetBytes, end = Vm.resourceSize(page); at < end;) {
            int lengths = Resources.word(page, at);
            int nameLength = lengths & 0xff;
            int length = lengths >>> Byte.SIZE;
            at += Integer.BYTES;
            // This constructor links no decoder.
            if (nameLength == name.length() && name.equals(new String(Resources.bytes(page, at, nameLength), 0))) {
                return new Values(Resources.bytes(page, 1, alphabetBytes), Resources.bytes(page, at + nameLength, length));
            }
            at += nameLength + length;
        }
        return NONE;
    }

    int size() {
        return index.length;
    }

    boolean has(int number) {
        return offset(number) >= 0;
    }

    /** A value that it has: a new {@code String} or {@code String[]}. */
    Object get(int number) {
        StringBuilder text = new StringBuilder();
        List<String> elements = new ArrayList<>();
        String stem = null;
        for (int at = offset(number);;) {
            int code = byteAt(at++);
            switch (code) {
                case STRING_END -> {
                    return text.toString();
                }
                case ARRAY_END -> {
                    return elements.toArray(new String[elements.size()]);
                }
                case ELEMENT_END -> elements.add(take(text));
                case STEM_END -> stem = take(text);
                case STEM -> text.append(stem);
                case ESCAPE -> text.append((char) (byteAt(at++) << Byte.SIZE | byteAt(at++)));
                default -> text.append(code < FIRST_LETTER ? (char) code : letter(code - FIRST_LETTER));
            }
        }
    }

    private static String take(StringBuilder text) {
        String taken = text.length() == 0 ? "" : text.toString();
        text.setLength(0);
        return taken;
    }

    private char letter(int number) {
        return (char) (alphabet[number] & 0xff | alphabet[alphabet.length / Character.BYTES + number] << Byte.SIZE);
    }

    /** Where the key's value starts, or -1. */
    private int offset(int number) {
        int found = Arrays.binarySearch(index, number << OFFSET_BITS);
        int position = found < 0 ? -found - 1 : found;
        return position < index.length && index[position] >>> OFFSET_BITS == number
                ? index[position] & (1 << OFFSET_BITS) - 1
                : -1;
    }

    private static int[] index(byte[] values) {
        int[] index = new int[16];
        int count = 0;
        for (int at = 0, start = 0, number = 0; at < values.length;) {
            int code = values[at++] & 0xff;
            if (code > ESCAPE) {
                continue;
            } else if (code == ESCAPE) {
                at += Character.BYTES;
            } else if (code == SKIP) {
                number += values[at++] & 0xff;
                start = at;
            } else if (code == STRING_END || code == ARRAY_END) {
                index = count < index.length ? index : Arrays.copyOf(index, 2 * count);
                index[count++] = number++ << OFFSET_BITS | start;
                start = at;
            }
        }
        return Arrays.copyOf(index, count);
    }

    private int byteAt(int position) {
        return values[position] & 0xff;
    }
}
