package fulmar.text;

import fulmar.Resources;
import java.util.HashMap;
import java.util.Map;

/**
 * Rebuilds the strings that are the mapping tables of a charset's class. Charsets have much in common, so the
 * tables are cut from one pool of characters, by a recipe for each class.
 *
 * <p>The pool holds each character as the step from the one before, or from zero at the start of a block. The low
 * and the high bytes of the steps are in separate pages, since they compress better apart.
 *
 * <p>A recipe is numbers in LEB128: the count of tables, where the class's own characters start in the pool, and
 * then the pieces of each table, as {@code length << 2 | kind}.
 */
public final class MappingTables {
    /** The next of the class's own characters. */
    private static final int NEW = 0;
    /** Earlier characters. The distance from the end of the last copy follows, with its sign in the lowest bit. */
    private static final int COPY = 1;
    private static final int UNMAPPED = 2;
    private static final int END = 3;
    private static final int KIND_BITS = 2;

    private static final int PAGE_CHARS = 16 * 1024;
    private static final int BLOCK_CHARS = 128;
    private static final char NO_CHARACTER = '\ufffd';

    /** The pages that have been read, by name. */
    private final Map<String, byte[]> pages = new HashMap<>();
    private final byte[] recipes;
    private int position;

    private final StringBuilder table = new StringBuilder();
    private final char[] block = new char[BLOCK_CHARS];
    private int blockStart = -1;

    private MappingTables(int page, int position) {
        recipes = page("recipes/" + page);
        this.position = position;
    }

    /** The place of a recipe is its page, and then its offset in 16 bits. */
    public static String[] read(int place) {
        return new MappingTables(place >>> Character.SIZE, (char) place).follow();
    }

    private String[] follow() {
        String[] tables = new String[number()];
        int own = number();
        int copyEnd = 0;
        for (int count = 0; count < tables.length;) {
            int piece = number();
            int length = piece >>> KIND_BITS;
            switch (piece & (1 << KIND_BITS) - 1) {
                case NEW -> own = append(own, length);
                case COPY -> {
                    int distance = number();
                    copyEnd = append(copyEnd + (distance >>> 1 ^ -(distance & 1)), length);
                }
                case UNMAPPED -> {
                    while (length-- > 0) {
                        table.append(NO_CHARACTER);
                    }
                }
                default -> {
                    tables[count++] = table.toString();
                    table.setLength(0);
                }
            }
        }
        return tables;
    }

    /** Appends characters of the pool, and returns where they end. */
    private int append(int start, int length) {
        int end = start + length;
        while (start < end) {
            int offset = start % BLOCK_CHARS;
            int count = Math.min(end - start, BLOCK_CHARS - offset);
            load(start - offset);
            table.append(block, offset, count);
            start += count;
        }
        return end;
    }

    private void load(int start) {
        if (start != blockStart) {
            byte[] low = page("low/" + start / PAGE_CHARS);
            byte[] high = page("high/" + start / PAGE_CHARS);
            for (int i = 0, at = start % PAGE_CHARS, character = 0; i < BLOCK_CHARS; i++, at++) {
                character += high[at] << Byte.SIZE | low[at] & 0xff;
                block[i] = (char) character;
            }
            blockStart = start;
        }
    }

    private int number() {
        int value = 0;
        for (int shift = 0, next = -1; next < 0; shift += 7) {
            next = recipes[position++];
            value |= (next & 0x7f) << shift;
        }
        return value;
    }

    private byte[] page(String name) {
        if (!pages.containsKey(name)) {
            pages.put(name, Resources.contents("fulmar/charsets/" + name, 0));
        }
        return pages.get(name);
    }
}
