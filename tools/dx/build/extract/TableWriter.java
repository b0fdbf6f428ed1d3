import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Writes the format that {@code fulmar.Table} describes. Equal values are stored once. */
final class TableWriter {
    private static final int LATIN1 = 0;
    private static final int UTF16 = 1;
    private static final int BYTES = 2;
    private static final int STRINGS = 3;
    private static final int TABLE = 4;
    private static final int KIND_BITS = 3;
    private static final int OFFSET_BYTES = 3;
    private static final int SLOT_BYTES = 2;

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private final Map<ByteBuffer, Integer> offsets = new HashMap<>();

    private TableWriter() {}

    static byte[] encode(Map<String, ?> entries) {
        TableWriter writer = new TableWriter();
        put(writer.file, writer.add(entries), OFFSET_BYTES);
        return writer.file.toByteArray();
    }

    private int add(Object value) {
        ByteArrayOutputStream item = new ByteArrayOutputStream();
        if (value instanceof String text) {
            boolean isLatin1 = text.chars().allMatch(unit -> unit <= 0xff);
            putBytes(item, isLatin1 ? LATIN1 : UTF16, text.getBytes(isLatin1 ? ISO_8859_1 : UTF_16LE));
        } else if (value instanceof byte[] bytes) {
            putBytes(item, BYTES, bytes);
        } else if (value instanceof String[] strings) {
            putHeader(item, STRINGS, strings.length);
            Arrays.stream(strings).forEach(text -> put(item, add(text), OFFSET_BYTES));
        } else {
            putTable(item, (Map<?, ?>) value);
        }
        return offsets.computeIfAbsent(ByteBuffer.wrap(item.toByteArray()), bytes -> {
            file.writeBytes(bytes.array());
            return file.size() - item.size();
        });
    }

    private void putTable(ByteArrayOutputStream item, Map<?, ?> entries) {
        putHeader(item, TABLE, entries.size());
        int[] slots = new int[entries.size() + entries.size() / 2 + 1];
        int number = 0;
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            put(item, add(entry.getKey()), OFFSET_BYTES);
            put(item, add(entry.getValue()), OFFSET_BYTES);
            int slot = (entry.getKey().hashCode() >>> 1) % slots.length;
            while (slots[slot] != 0) {
                slot = (slot + 1) % slots.length;
            }
            slots[slot] = ++number;
        }
        Arrays.stream(slots).forEach(slot -> put(item, slot, SLOT_BYTES));
    }

    private static void putBytes(ByteArrayOutputStream item, int kind, byte[] bytes) {
        putHeader(item, kind, bytes.length);
        item.writeBytes(bytes);
    }

    private static void putHeader(ByteArrayOutputStream item, int kind, int length) {
        int rest = length << KIND_BITS | kind;
        for (; rest >= 0x80; rest >>>= 7) {
            item.write(rest | 0x80);
        }
        item.write(rest);
    }

    private static void put(ByteArrayOutputStream item, int value, int bytes) {
        if (value >>> bytes * Byte.SIZE != 0) {
            throw new IllegalArgumentException("a table is too large");
        }
        for (int i = 0; i < bytes; i++) {
            item.write(value >>> i * Byte.SIZE);
        }
    }
}
