import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the format that {@code fulmar.Table} describes. */
final class TableWriter {
    private TableWriter() {}

    static byte[] encode(Map<String, List<String>> rows) {
        ByteBuffer ends = ByteBuffer.allocate((1 + rows.size()) * Character.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        ends.putChar((char) rows.size());
        StringBuilder text = new StringBuilder();
        new TreeMap<>(rows).forEach((key, fields) -> {
            text.append(key).append('\0');
            fields.forEach(field -> text.append(field).append('\0'));
            ends.putChar((char) text.length());
        });
        if (text.length() > Character.MAX_VALUE || !ISO_8859_1.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException("a table is too large, or is not Latin-1");
        }
        return ByteBuffer.allocate(ends.capacity() + text.length())
                .put(ends.array())
                .put(text.toString().getBytes(ISO_8859_1))
                .array();
    }
}
