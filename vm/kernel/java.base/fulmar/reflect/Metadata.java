package fulmar.reflect;

import fulmar.Vm;
import java.util.Arrays;

/**
 * A record of what class files say about a class or a member, and dex does not, or not in order. The packer writes as
 * much as the program can ask for, and {@code link/metadata} there describes the format and each entry.
 */
public final class Metadata {
    public static final int NAME = 0;
    public static final int MODIFIERS = 1;
    public static final int SIGNATURE = 2;
    public static final int EXCEPTIONS = 3;
    public static final int ANNOTATIONS = 4;
    public static final int PARAMETERS = 5;
    public static final int OMITTED = 6;
    public static final int DECLARING_CLASS = 7;
    public static final int NEST_HOST = 8;
    public static final int FIELD_ORDER = 9;
    public static final int METHOD_ORDER = 10;
    public static final int FIELDS = 11;
    public static final int METHODS = 12;
    public static final int PARAMETER_ANNOTATIONS = 13;
    public static final int ENCLOSING_CLASS = 14;
    public static final int ENCLOSING_METHOD = 15;
    public static final int DESCRIPTOR = 16;
    public static final int MEMBER_CLASSES = 17;
    public static final int NEST_MEMBERS = 18;
    public static final int CONSTANTS = 19;
    public static final int SERIAL_VERSION = 20;
    public static final int PERMITTED_SUBCLASSES = 21;
    public static final int RECORD_COMPONENTS = 22;
    public static final int TYPE_ANNOTATIONS = 23;
    public static final int DEFAULT_VALUE = 24;
    /** All that the record of a constant has. */
    public static final int VALUE = NAME;

    private static final int PAST_THE_LAST = Integer.SIZE - 1;

    static final Metadata EMPTY = new Metadata(null, 0);

    /** A bit for each entry that it has. */
    final int entries;
    private final Class<?> type;
    /** The class's description. Its own record fetches that only once an entry is read. */
    private byte[] bytes;
    private int start;
    private int cursor;

    private Metadata(Class<?> type, int entries) {
        this.type = type;
        this.entries = entries;
    }

    Metadata(Class<?> type, byte[] bytes, int start) {
        this.type = type;
        this.bytes = bytes;
        this.start = start;
        cursor = start;
        entries = next();
    }

    /** The class's own record, for the use of one thread. */
    public static Metadata of(Class<?> type) {
        int entries = Description.of(type).entries;
        return entries == 0 ? EMPTY : new Metadata(type, entries);
    }

    public boolean has(int entry) {
        return (entries & 1 << entry) != 0;
    }

    /** 0 if it is absent. */
    public long number(int entry) {
        long number = 0;
        if (has(entry)) {
            for (int at = seek(entry); at > cursor;) {
                number = number << Byte.SIZE | bytes[--at] & 0xff;
            }
        }
        return number;
    }

    /** Null if it is absent. */
    public byte[] bytes(int entry) {
        if (!has(entry)) {
            return null;
        }
        int end = seek(entry);
        return Arrays.copyOfRange(bytes, cursor, end);
    }

    /** Null if it is absent. */
    public String text(int entry) {
        return text(entry, null);
    }

    /** The generic signature, or null. {@code erasure} is the member's descriptor, or those of the supertypes. */
    public String signature(String erasure) {
        return text(SIGNATURE, erasure);
    }

    private String text(int entry, String erasure) {
        if (!has(entry)) {
            return null;
        }
        int end = seek(entry);
        return Abbreviations.expand(bytes, cursor, end, type, erasure);
    }

    /** The classes of a run of descriptors, less those that are not packed. */
    public Class<?>[] classes(int entry) {
        String descriptors = has(entry) ? text(entry) : "";
        Class<?>[] classes = new Class<?>[descriptors.length() / "LA;".length()];
        int count = 0;
        for (int at = 0, end; (end = descriptors.indexOf(';', at) + 1) > 0; at = end) {
            Class<?> found = Vm.findClass(descriptors.substring(at, end));
            if (found != null) {
                classes[count++] = found;
            }
        }
        return Arrays.copyOf(classes, count);
    }

    /** The records of a list. There are none if it is absent. */
    public Metadata[] records(int entry) {
        if (!has(entry)) {
            return new Metadata[0];
        }
        seek(entry);
        Metadata[] records = new Metadata[next()];
        for (int i = 0; i < records.length; i++) {
            if (bytes[cursor] == 0) {
                records[i] = EMPTY;
                cursor++;
            } else {
                records[i] = new Metadata(type, bytes, cursor);
                cursor = records[i].skipTo(PAST_THE_LAST);
            }
        }
        return records;
    }

    /** The positions of {@code count} members: in the order of their declaration if it is known, or else as they are. */
    int[] order(int entry, int count) {
        boolean isKnown = has(entry);
        if (isKnown) {
            seek(entry);
        }
        int[] positions = new int[count];
        for (int i = 0, position = -1; i < count; i++) {
            position += 1 + (isKnown ? next() : 0);
            position -= position < count ? 0 : count;
            positions[i] = position;
        }
        return positions;
    }

    /** Moves the cursor to the contents of an entry that is there, and returns their end. */
    private int seek(int entry) {
        if (bytes == null) {
            bytes = Description.bytes(type);
        }
        skipTo(entry);
        int length = next();
        return cursor + length;
    }

    /** Moves the cursor past the entries that come before this one, and returns it. */
    private int skipTo(int entry) {
        cursor = start;
        for (int earlier = next() & (1 << entry) - 1; earlier != 0; earlier &= earlier - 1) {
            int length = next();
            cursor += length;
        }
        return cursor;
    }

    /** Reads a number in LEB128. */
    private int next() {
        int value = 0;
        for (int shift = 0;; shift += 7) {
            byte next = bytes[cursor++];
            value |= (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
