package fulmar;

import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/**
 * A map from strings that is read where the packed file is mapped, and so costs no heap.
 *
 * <p>A file is a run of items, and then the offset of its outermost table. An item starts with
 * {@code length << 3 | kind} in LEB128. Text and bytes follow as they are, and a list of strings as
 * offsets. A table has the offsets of each key and value in order, and then a hash table of their
 * numbers, from one, which is probed linearly. Offsets take three bytes, and numbers two.
 */
public final class Table {
    private static final int LATIN1 = 0;
    private static final int UTF16 = 1;
    private static final int BYTES = 2;
    private static final int STRINGS = 3;
    private static final int KIND_BITS = 3;
    private static final int OFFSET_BYTES = 3;
    private static final int ENTRY_BYTES = 2 * OFFSET_BYTES;
    private static final int SLOT_BYTES = 2;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final long file;
    private final long entries;
    private final int size;

    private Table(long file, long entries, int size) {
        this.file = file;
        this.entries = entries;
        this.size = size;
    }

    /** The table in this resource, or null if it is not packed. */
    public static Table open(String resource) {
        long place = Vm.resource(resource, 0);
        long file = Resources.address(place);
        return place < 0 ? null : (Table) read(file, file + Resources.size(place) - OFFSET_BYTES);
    }

    public int size() {
        return size;
    }

    public String key(int index) {
        return (String) read(file, entries + index * ENTRY_BYTES);
    }

    /** A new {@code String}, {@code String[]}, {@code byte[]} or {@code Table}. */
    public Object value(int index) {
        return read(file, entries + index * ENTRY_BYTES + OFFSET_BYTES);
    }

    /** The key's position, or -1. */
    public int indexOf(String key) {
        int slots = size + size / 2 + 1;
        for (int slot = (key.hashCode() >>> 1) % slots;; slot = (slot + 1) % slots) {
            int index = number(entries + size * ENTRY_BYTES + slot * SLOT_BYTES, SLOT_BYTES) - 1;
            if (index < 0 || key(index).equals(key)) {
                return index;
            }
        }
    }

    /** The key's value, or null. */
    public Object get(String key) {
        int index = indexOf(key);
        return index < 0 ? null : value(index);
    }

    /** A value of an inner table, or null if either key is absent. */
    public Object get(String outer, String inner) {
        return get(outer) instanceof Table table ? table.get(inner) : null;
    }

    /** The keys, in order. */
    public Set<String> keys() {
        return new Keys();
    }

    /** The item whose offset is at {@code reference}. */
    private static Object read(long file, long reference) {
        long at = file + number(reference, OFFSET_BYTES);
        int header = 0;
        for (int shift = 0, next = -1; next < 0; shift += 7) {
            next = UNSAFE.getByte(null, at++);
            header |= (next & 0x7f) << shift;
        }
        int length = header >>> KIND_BITS;
        int kind = header & (1 << KIND_BITS) - 1;
        switch (kind) {
            case LATIN1, UTF16, BYTES -> {
                byte[] bytes = new byte[length];
                UNSAFE.copyMemory(null, at, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
                return kind == BYTES ? bytes : new StringPatch(bytes, (byte) kind);
            }
            case STRINGS -> {
                String[] strings = new String[length];
                for (int i = 0; i < length; i++) {
                    strings[i] = (String) read(file, at + i * OFFSET_BYTES);
                }
                return strings;
            }
            default -> {
                return new Table(file, at, length);
            }
        }
    }

    private static int number(long address, int bytes) {
        int value = 0;
        while (bytes > 0) {
            value = value << Byte.SIZE | UNSAFE.getByte(null, address + --bytes) & 0xff;
        }
        return value;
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
