package fulmar.reflect;

import fulmar.Resources;
import fulmar.Vm;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/**
 * What class files say about a class and dex does not, or not in order. The packer writes as much
 * of it as the program can ask for, and {@code link/metadata} there describes the format.
 *
 * <p>An item is known by its offset, and 0 stands for an absent one.
 */
public final class Metadata {
    // A class's record.
    private static final int NAME = 0;
    public static final int OMITTED = 1;
    public static final int INNER_FLAGS = 2;
    public static final int SIMPLE_NAME = 3;
    public static final int NEST_HOST = 4;
    public static final int FIELDS = 5;
    public static final int METHODS = 6;
    public static final int CLASS_SIGNATURE = 7;
    public static final int DECLARING_CLASS = 8;
    public static final int ENCLOSING_METHOD = 9;
    public static final int CLASS_ANNOTATIONS = 10;
    public static final int CONSTANTS = 11;
    public static final int MEMBER_CLASSES = 12;
    public static final int NEST_MEMBERS = 13;
    public static final int PERMITTED_SUBCLASSES = 14;
    public static final int RECORD_COMPONENTS = 15;
    public static final int CLASS_TYPE_ANNOTATIONS = 16;
    public static final int SERIAL_VERSION = 17;

    // A member's record.
    public static final int POSITION = 0;
    public static final int SIGNATURE = 1;
    public static final int EXCEPTIONS = 2;
    public static final int ANNOTATIONS = 3;
    public static final int MODIFIERS = 4;
    public static final int TYPE_ANNOTATIONS = 5;
    public static final int PARAMETER_ANNOTATIONS = 6;
    public static final int DEFAULT_VALUE = 7;
    public static final int PARAMETERS = 8;

    // What a record component has in place of a position and exceptions.
    public static final int COMPONENT_NAME = POSITION;
    public static final int COMPONENT_TYPE = EXCEPTIONS;

    private static final int INDEX_ROW = 8;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** Where it is in the mapping of the packed file. */
    public static final long START = Resources.address(Vm.resource("fulmar/metadata", 0));

    private long cursor;

    private Metadata(int item) {
        cursor = START + item;
    }

    /** An entry of the class's record. */
    public static int of(Class<?> type, int entry) {
        String name = type.getName();
        int hash = name.hashCode();
        int low = 0;
        int count = UNSAFE.getIntUnaligned(null, START);
        for (int high = count; low < high;) {
            int middle = (low + high) >>> 1;
            if (hashAt(middle) < hash) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        for (; low < count && hashAt(low) == hash; low++) {
            int record = UNSAFE.getIntUnaligned(null, START + 2 * Integer.BYTES + (long) low * INDEX_ROW);
            int sharedName = entry(record, NAME);
            if (sharedName == 0 || text(sharedName).equals(name)) {
                return entry(record, entry);
            }
        }
        return 0;
    }

    private static int hashAt(int row) {
        return UNSAFE.getIntUnaligned(null, START + Integer.BYTES + (long) row * INDEX_ROW);
    }

    /** Entries past the end of a list are 0. */
    public static int entry(int list, int index) {
        if (list == 0) {
            return 0;
        }
        Metadata reader = new Metadata(list);
        if (index >= reader.number()) {
            return 0;
        }
        for (int i = 0; i < index; i++) {
            reader.number();
        }
        return reader.number();
    }

    public static int[] list(int item) {
        if (item == 0) {
            return new int[0];
        }
        Metadata reader = new Metadata(item);
        int[] entries = new int[reader.number()];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = reader.number();
        }
        return entries;
    }

    /** A long is the list of its two halves. */
    public static long wide(int item) {
        return (long) entry(item, 1) << Integer.SIZE | entry(item, 0) & 0xffff_ffffL;
    }

    /** A string is the list of its characters. */
    public static String text(int item) {
        if (item == 0) {
            return null;
        }
        Metadata reader = new Metadata(item);
        char[] text = new char[reader.number()];
        for (int i = 0; i < text.length; i++) {
            text[i] = (char) reader.number();
        }
        return new String(text);
    }

    public static byte[] bytes(int item) {
        if (item == 0) {
            return null;
        }
        Metadata reader = new Metadata(item);
        byte[] bytes = new byte[reader.number()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) reader.number();
        }
        return bytes;
    }

    /** The classes of a list of descriptors, less those that are not packed. */
    public static Class<?>[] classes(int item) {
        int[] descriptors = list(item);
        Class<?>[] classes = new Class<?>[descriptors.length];
        int count = 0;
        for (int descriptor : descriptors) {
            classes[count] = Vm.findClass(text(descriptor));
            count += classes[count] == null ? 0 : 1;
        }
        return Arrays.copyOf(classes, count);
    }

    private int number() {
        int value = 0;
        for (int shift = 0;; shift += 7) {
            byte next = UNSAFE.getByte(cursor++);
            value |= (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
