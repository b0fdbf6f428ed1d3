package fulmar.os;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Calls on files by name. A name is relative to an open folder, or to {@link #HERE}. A failure is {@code -errno}. */
public final class FileCalls {
    public static final int HERE = -100;
    public static final int AT_SYMLINK_NOFOLLOW = 0x100;
    public static final int AT_REMOVEDIR = 0x200;
    public static final int AT_EMPTY_PATH = 0x1000;

    public static final int O_RDONLY = 0;
    public static final int O_WRONLY = 01;
    public static final int O_RDWR = 02;
    public static final int O_CREAT = 0100;
    public static final int O_EXCL = 0200;
    public static final int O_TRUNC = 01000;
    public static final int O_APPEND = 02000;
    public static final int O_NONBLOCK = 04000;
    public static final int O_DSYNC = 010000;
    public static final int O_DIRECT = 040000;
    public static final int O_DIRECTORY = 0200000;
    public static final int O_NOFOLLOW = 0400000;
    public static final int O_CLOEXEC = 02000000;
    public static final int O_SYNC = 04010000;

    public static final int PATH_MAX = 4096;

    // The figures that space gives.
    public static final int BLOCK_SIZE = 0;
    public static final int TOTAL_BLOCKS = 1;
    public static final int FREE_BLOCKS = 2;
    public static final int USABLE_BLOCKS = 3;
    public static final int NAME_MAX = 4;
    public static final int SPACE_FIGURES = 5;

    /** In place of a time's nanoseconds, leaves that time as it is. */
    public static final long UTIME_OMIT = (1 << 30) - 2;

    private FileCalls() {}

    /** Gives the figures that {@link FileStatus} names. */
    public static native int status(int folder, byte[] path, int flags, long[] figures);

    /** Takes the seconds and nanoseconds of the last access, then of the last change. No path means {@code folder}. */
    public static native int setTimes(int folder, byte[] path, int flags, long[] times);

    public static native int space(byte[] path, long[] figures);

    /** Returns the length of the path without links, which it puts in {@link #PATH_MAX} bytes. */
    public static native int realPath(byte[] path, byte[] real);

    /** No child process inherits the descriptor. */
    public static int open(byte[] path, int flags) {
        return Linux.call(Linux.OPENAT, HERE, path, flags, 0666);
    }

    /** All of a file that the system provides, or null if it cannot be read. */
    public static byte[] contents(String path) {
        int descriptor = open(Struct.encode(path), O_RDONLY);
        if (descriptor < 0) {
            return null;
        }
        try {
            byte[] bytes = new byte[512];
            int length = 0;
            int count;
            while ((count = Descriptors.read(descriptor, bytes, length, bytes.length - length)) > 0) {
                length += count;
                if (length == bytes.length) {
                    bytes = Arrays.copyOf(bytes, 2 * length);
                }
            }
            return count < 0 ? null : Arrays.copyOf(bytes, length);
        } finally {
            Descriptors.close(descriptor);
        }
    }

    /** The fields of each line of a file that the system provides. One that cannot be read counts as empty. */
    public static List<List<String>> table(String path, char separator) {
        byte[] contents = contents(path);
        List<List<String>> rows = new ArrayList<>();
        for (String line : split(contents == null ? "" : Struct.decode(contents), '\n')) {
            rows.add(split(line, separator));
        }
        return rows;
    }

    /** Unlike {@code String.split}, it does not link regular expressions. */
    public static List<String> split(String text, char separator) {
        List<String> fields = new ArrayList<>();
        int start = 0;
        for (int end; (end = text.indexOf(separator, start)) >= 0; start = end + 1) {
            fields.add(text.substring(start, end));
        }
        fields.add(text.substring(start));
        return fields;
    }
}
