package fulmar.os;

/** Advisory locks on parts of open files. A size of {@code Long.MAX_VALUE} has no end. A failure is {@code -errno}. */
public final class FileLocks {
    private static final int F_SETLK = 6;
    private static final int F_SETLKW = 7;
    private static final int F_RDLCK = 0;
    private static final int F_WRLCK = 1;
    private static final int F_UNLCK = 2;

    // The structure that describes a lock.
    private static final int LOCK_TYPE = 0;
    private static final int LOCK_START = 8;
    private static final int LOCK_LENGTH = 16;
    private static final int LOCK_SIZE = 32;

    private FileLocks() {}

    public static int lock(int descriptor, boolean waits, boolean isShared, long position, long size) {
        return set(descriptor, waits ? F_SETLKW : F_SETLK, isShared ? F_RDLCK : F_WRLCK, position, size);
    }

    public static int unlock(int descriptor, long position, long size) {
        return set(descriptor, F_SETLK, F_UNLCK, position, size);
    }

    private static int set(int descriptor, int command, int type, long position, long size) {
        byte[] lock = Struct.put(new byte[LOCK_SIZE], LOCK_TYPE, Short.BYTES, type);
        Struct.put(lock, LOCK_START, Long.BYTES, position);
        Struct.put(lock, LOCK_LENGTH, Long.BYTES, size == Long.MAX_VALUE ? 0 : size);
        return (int) Linux.attemptWith(Linux.FCNTL, descriptor, command, lock);
    }
}
