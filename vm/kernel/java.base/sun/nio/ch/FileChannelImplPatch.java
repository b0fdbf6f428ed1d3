package sun.nio.ch;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Errno;
import fulmar.os.Host;
import fulmar.os.Linux;
import fulmar.os.OpenFiles;
import fulmar.os.Struct;
import java.io.FileDescriptor;
import java.io.IOException;

@Patch(FileChannelImpl.class)
final class FileChannelImplPatch {
    // The library's kinds of mapping.
    private static final int READ_ONLY = 0;
    private static final int PRIVATE = 2;

    private static final int PROT_READ = 1;
    private static final int PROT_WRITE = 2;
    private static final int MAP_SHARED = 1;
    private static final int MAP_PRIVATE = 2;

    @Alias private FileDescriptor fd;

    /** The granularity of mappings. */
    @Substitute
    private static long initIDs() {
        return Host.pageSize();
    }

    @Substitute(optional = true)
    private static int maxDirectTransferSize0() {
        return 0x7fff_f000;
    }

    @Substitute
    private long map0(int kind, long position, long length, boolean isSynchronous) throws IOException {
        int protection = kind == READ_ONLY ? PROT_READ : PROT_READ | PROT_WRITE;
        int sharing = kind == PRIVATE ? MAP_PRIVATE : MAP_SHARED;
        long address = Linux.invoke(Linux.MMAP, 0, length, protection, sharing, Transfers.number(fd), position, null);
        if (address == Errno.ENOMEM) {
            // The library collects, which unmaps forgotten buffers, and tries again.
            throw new OutOfMemoryError("Map failed");
        }
        return OpenFiles.check(address);
    }

    @Substitute
    private static int unmap0(long address, long length) {
        return (int) Linux.attempt(Linux.MUNMAP, address, length, 0, 0);
    }

    @Substitute
    private long transferTo0(FileDescriptor from, long position, long count, FileDescriptor to) throws IOException {
        byte[] offset = Struct.put(new byte[Long.BYTES], 0, Long.BYTES, position);
        long result = Linux.attemptWith(Linux.SENDFILE, Transfers.number(to), Transfers.number(from), offset, count);
        return result == Errno.EINVAL ? IOStatus.UNSUPPORTED_CASE : Transfers.status(result);
    }
}
