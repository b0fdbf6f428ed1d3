package sun.nio.ch;

import fulmar.os.Errno;
import fulmar.os.Linux;
import fulmar.os.OpenFiles;
import java.io.FileDescriptor;
import java.io.FileDescriptorPatch;
import java.io.IOException;

/** Turns the results of system calls into those of {@link IOStatus}. */
final class Transfers {
    private Transfers() {}

    static int number(FileDescriptor descriptor) {
        return FileDescriptorPatch.of(descriptor).fd;
    }

    /** Makes a call on a descriptor and a range of memory, once. */
    static long attempt(int call, FileDescriptor descriptor, long address, int length) {
        return Linux.attempt(call, number(descriptor), address, length, 0);
    }

    static long status(long result) throws IOException {
        if (result == Errno.EAGAIN) {
            return IOStatus.UNAVAILABLE;
        }
        return result == Errno.EINTR ? IOStatus.INTERRUPTED : OpenFiles.check(result);
    }

    static long readStatus(long result) throws IOException {
        return result == 0 ? IOStatus.EOF : status(result);
    }
}
