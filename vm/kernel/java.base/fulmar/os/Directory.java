package fulmar.os;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** Reads the names in a folder. A stream is the address of a buffer, which is how the library holds one. */
public final class Directory {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    // The buffer.
    private static final int DESCRIPTOR = 0;
    private static final int POSITION = 4;
    private static final int LIMIT = 8;
    private static final int ENTRIES = 16;
    private static final int SIZE = 4096;

    // An entry.
    private static final int ENTRY_SIZE = 16;
    private static final int NAME = 19;

    private Directory() {}

    /** Takes the descriptor over. */
    public static long open(int descriptor) {
        long stream = UNSAFE.allocateMemory(SIZE);
        UNSAFE.putInt(stream + DESCRIPTOR, descriptor);
        UNSAFE.putInt(stream + POSITION, 0);
        UNSAFE.putInt(stream + LIMIT, 0);
        return stream;
    }

    /** The next name, or null at the end and after a {@link #failure}. */
    public static byte[] next(long stream) {
        int position = UNSAFE.getInt(stream + POSITION);
        if (position >= UNSAFE.getInt(stream + LIMIT)) {
            int descriptor = UNSAFE.getInt(stream + DESCRIPTOR);
            int limit = Linux.call(Linux.GETDENTS64, descriptor, stream + ENTRIES, SIZE - ENTRIES);
            // A folder that has been removed is empty.
            UNSAFE.putInt(stream + LIMIT, limit == Errno.ENOENT ? 0 : limit);
            if (limit <= 0) {
                return null;
            }
            position = 0;
        }
        long entry = stream + ENTRIES + position;
        int size = UNSAFE.getChar(entry + ENTRY_SIZE);
        UNSAFE.putInt(stream + POSITION, position + size);
        byte[] name = new byte[size - NAME];
        UNSAFE.copyMemory(null, entry + NAME, name, Unsafe.ARRAY_BYTE_BASE_OFFSET, name.length);
        return Struct.getString(name, 0);
    }

    /** Zero, or {@code -errno}. */
    public static int failure(long stream) {
        return Math.min(UNSAFE.getInt(stream + LIMIT), 0);
    }

    public static int close(long stream) {
        int descriptor = UNSAFE.getInt(stream + DESCRIPTOR);
        UNSAFE.freeMemory(stream);
        return Descriptors.close(descriptor);
    }

    /** All names but {@code .} and {@code ..}, or null if they cannot be read. */
    public static String[] list(byte[] path) {
        int descriptor = FileCalls.open(path, FileCalls.O_DIRECTORY);
        if (descriptor < 0) {
            return null;
        }
        long stream = open(descriptor);
        try {
            List<String> names = new ArrayList<>();
            for (byte[] bytes; (bytes = next(stream)) != null; ) {
                String name = Struct.decode(bytes);
                if (!name.equals(".") && !name.equals("..")) {
                    names.add(name);
                }
            }
            return failure(stream) < 0 ? null : names.toArray(new String[0]);
        } finally {
            close(stream);
        }
    }
}
