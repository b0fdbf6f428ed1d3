package fulmar.os;

import fulmar.classpath.Overlay;

/** What the system knows of a file. Every figure is zero if it has failed. */
public final class FileStatus {
    public static final int MODE = 0;
    public static final int INODE = 1;
    public static final int DEVICE = 2;
    public static final int SPECIAL_DEVICE = 3;
    public static final int LINKS = 4;
    public static final int OWNER = 5;
    public static final int GROUP = 6;
    public static final int SIZE = 7;

    // Each time is in seconds, and its nanoseconds follow.
    public static final int ACCESSED = 8;
    public static final int MODIFIED = 10;
    public static final int CHANGED = 12;
    public static final int BORN = 14;

    public static final int FOLDER = 0040000;
    public static final int BLOCK_DEVICE = 0060000;
    public static final int REGULAR = 0100000;

    private static final int TYPE_BITS = 0170000;

    public final long[] figures = new long[BORN + 2];

    /** Zero, or {@code -errno}. */
    public final int failure;

    public FileStatus(int folder, byte[] path, int flags) {
        failure = Overlay.status(FileCalls.status(folder, path, flags, figures), path, figures);
    }

    public static FileStatus of(byte[] path) {
        return new FileStatus(FileCalls.HERE, path, 0);
    }

    public static FileStatus of(int descriptor) {
        return new FileStatus(descriptor, new byte[0], FileCalls.AT_EMPTY_PATH);
    }

    public int mode() {
        return (int) figures[MODE];
    }

    public boolean is(int type) {
        return (mode() & TYPE_BITS) == type;
    }
}
