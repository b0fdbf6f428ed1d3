package fulmar;

import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/**
 * Rows of text, sorted by their keys. A table is a small index that is searched often, so it is expanded once, outside
 * the heap. What it leads to is read piece by piece.
 *
 * <p>The resource has the number of rows and where each ends, in two bytes each, and then the rows. A row is its key
 * and its fields, in Latin-1, and a zero ends each.
 */
public final class Table {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final long start;
    private final int size;
    private final long rows;

    private Table(long start) {
        this.start = start;
        size = number(0);
        rows = start + (1 + size) * Character.BYTES;
    }

    /** The table in this resource, or null if it is not packed. */
    public static Table open(String resource) {
        long place = Vm.resource(resource, 0);
        return place < 0 ? null : new Table(Resources.address(place));
    }

    public int size() {
        return size;
    }

    public String key(int index) {
        return field(row(index), 0);
    }

    public String[] fields(int index) {
        byte[] row = row(index);
        int count = -1;
        for (byte unit : row) {
            count += unit == 0 ? 1 : 0;
        }
        String[] fields = new String[count];
        for (int i = 0, at = fieldEnd(row, 0) + 1; i < count; at += fields[i++].length() + 1) {
            fields[i] = field(row, at);
        }
        return fields;
    }

    /** The key's position, or -1. */
    public int indexOf(String key) {
        for (int low = 0, high = size; low < high;) {
            int middle = (low + high) >>> 1;
            int order = compare(key, rows + rowStart(middle));
            if (order == 0) {
                return middle;
            } else if (order > 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return -1;
    }

    /** The key's fields, or null. */
    public String[] fields(String key) {
        int index = indexOf(key);
        return index < 0 ? null : fields(index);
    }

    /** The key's first field, or null. */
    public String get(String key) {
        String[] fields = fields(key);
        return fields == null ? null : fields[0];
    }

    /** The keys, in order. */
    public Set<String> keys() {
        return new Keys();
    }

    private static int compare(String key, long stored) {
        for (int i = 0;; i++) {
            int unit = UNSAFE.getByte(null, stored + i) & 0xff;
            if (i == key.length() || unit == 0) {
                return key.length() - i - unit;
            } else if (key.charAt(i) != unit) {
                return key.charAt(i) - unit;
            }
        }
    }

    private byte[] row(int index) {
        return Resources.copy(rows + rowStart(index), rowStart(index + 1) - rowStart(index));
    }

    private int rowStart(int index) {
        return index == 0 ? 0 : number(index);
    }

    private int number(int index) {
        long at = start + index * Character.BYTES;
        return UNSAFE.getByte(null, at) & 0xff | (UNSAFE.getByte(null, at + 1) & 0xff) << Byte.SIZE;
    }

    @SuppressWarnings("deprecation")
    private static String field(byte[] row, int start) {
        // This constructor links no decoder.
        return new String(row, 0, start, fieldEnd(row, start) - start);
    }

    private static int fieldEnd(byte[] row, int at) {
        while (row[at] != 0) {
            at++;
        }
        return at;
    }

    private final class Keys extends AbstractSet<String> {
        @Override
        public int size() {
            return size;
        }

        @Override
        public boolean contains(Object key) {
            return key instanceof String text && indexOf(text) >= 0;
        }

        @Override
        public Iterator<String> iterator() {
            String[] keys = new String[size];
            for (int i = 0; i < size; i++) {
                keys[i] = key(i);
            }
            return Arrays.asList(keys).iterator();
        }
    }
}
