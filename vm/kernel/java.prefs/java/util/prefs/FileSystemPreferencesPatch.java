package java.util.prefs;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;
import fulmar.os.FileCalls;
import fulmar.os.FileLocks;
import fulmar.os.FileStatus;
import fulmar.os.Linux;
import fulmar.os.Struct;

/** Here a failure is a positive {@code errno}. */
@Patch(FileSystemPreferences.class)
final class FileSystemPreferencesPatch {
    /** Gives the descriptor that holds the lock, or 0 and then the failure. */
    @Substitute
    private static int[] lockFile0(String path, int mode, boolean isShared) {
        int flags = isShared ? FileCalls.O_RDONLY : FileCalls.O_WRONLY | FileCalls.O_CREAT;
        boolean isNew = FileStatus.of(Struct.encode(path)).failure < 0;
        int descriptor = Linux.call(Linux.OPENAT, FileCalls.HERE, Struct.encode(path), flags, mode);
        if (descriptor < 0) {
            return new int[] {0, -descriptor};
        }
        if (isNew) {
            // Whatever the umask is, since other users lock this file too.
            Linux.call(Linux.FCHMOD, descriptor, mode);
        }
        int result = FileLocks.lock(descriptor, false, isShared, 0, Long.MAX_VALUE);
        if (result < 0) {
            Descriptors.close(descriptor);
            return new int[] {0, -result};
        }
        return new int[] {descriptor, 0};
    }

    /** Closing a file releases its locks. */
    @Substitute
    private static int unlockFile0(int descriptor) {
        return -Descriptors.close(descriptor);
    }

    @Substitute
    private static int chmod(String path, int mode) {
        return -Linux.call(Linux.FCHMODAT, FileCalls.HERE, Struct.encode(path), mode);
    }
}
