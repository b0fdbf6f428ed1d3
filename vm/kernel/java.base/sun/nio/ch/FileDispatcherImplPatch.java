package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;
import fulmar.os.Errno;
import fulmar.os.FileCalls;
import fulmar.os.FileLocks;
import fulmar.os.Linux;
import fulmar.os.OpenFiles;
import fulmar.os.Sockets;
import fulmar.os.Struct;
import java.io.FileDescriptor;
import java.io.IOException;

@Patch(FileDispatcherImpl.class)
final class FileDispatcherImplPatch {
    /** A socket whose peer has gone: reads of it end, and writes fail. */
    private static int deadEnd;

    @Substitute
    static void init() throws IOException {
        byte[] ends = new byte[2 * Integer.BYTES];
        Descriptors.check(Linux.call(Linux.SOCKETPAIR, Sockets.AF_UNIX, Sockets.STREAM, 0, ends));
        deadEnd = Struct.getInt(ends, 0);
        Descriptors.close(Struct.getInt(ends, Integer.BYTES));
    }

    @Substitute
    static int read0(FileDescriptor file, long address, int length) throws IOException {
        return (int) Transfers.readStatus(Transfers.attempt(Linux.READ, file, address, length));
    }

    @Substitute
    static int pread0(FileDescriptor file, long address, int length, long position) throws IOException {
        return (int) Transfers.readStatus(Linux.attempt(Linux.PREAD, Transfers.number(file), address, length, position));
    }

    @Substitute
    static long readv0(FileDescriptor file, long vectors, int count) throws IOException {
        return Transfers.readStatus(Transfers.attempt(Linux.READV, file, vectors, count));
    }

    @Substitute
    static int write0(FileDescriptor file, long address, int length) throws IOException {
        return (int) Transfers.status(Transfers.attempt(Linux.WRITE, file, address, length));
    }

    @Substitute
    static int pwrite0(FileDescriptor file, long address, int length, long position) throws IOException {
        return (int) Transfers.status(Linux.attempt(Linux.PWRITE, Transfers.number(file), address, length, position));
    }

    @Substitute
    static long writev0(FileDescriptor file, long vectors, int count) throws IOException {
        return Transfers.status(Transfers.attempt(Linux.WRITEV, file, vectors, count));
    }

    @Substitute
    static int force0(FileDescriptor file, boolean withMetadata) throws IOException {
        return (int) Transfers.status(Transfers.attempt(withMetadata ? Linux.FSYNC : Linux.FDATASYNC, file, 0, 0));
    }

    /** A negative position only asks. */
    @Substitute
    static long seek0(FileDescriptor file, long position) throws IOException {
        int origin = position < 0 ? OpenFiles.FROM_POSITION : OpenFiles.FROM_START;
        return Transfers.status(OpenFiles.seek(Transfers.number(file), Math.max(position, 0), origin));
    }

    @Substitute
    static int truncate0(FileDescriptor file, long size) throws IOException {
        return (int) Transfers.status(Transfers.attempt(Linux.FTRUNCATE, file, size, 0));
    }

    @Substitute
    static long size0(FileDescriptor file) throws IOException {
        return OpenFiles.size(Transfers.number(file));
    }

    @Substitute
    static int lock0(FileDescriptor file, boolean waits, long position, long size, boolean isShared)
            throws IOException {
        int result = FileLocks.lock(Transfers.number(file), waits, isShared, position, size);
        if (result == Errno.EINTR) {
            return FileDispatcher.INTERRUPTED;
        }
        if (!waits && (result == Errno.EAGAIN || result == Errno.EACCES)) {
            return FileDispatcher.NO_LOCK;
        }
        Descriptors.check(result);
        return FileDispatcher.LOCKED;
    }

    @Substitute
    static void release0(FileDescriptor file, long position, long size) throws IOException {
        Descriptors.check(FileLocks.unlock(Transfers.number(file), position, size));
    }

    @Substitute
    static void close0(FileDescriptor file) throws IOException {
        closeIntFD(Transfers.number(file));
    }

    @Substitute
    static void closeIntFD(int descriptor) throws IOException {
        if (descriptor != -1) {
            Descriptors.check(Descriptors.close(descriptor));
        }
    }

    /** Keeps the number taken until the threads that use it have left. */
    @Substitute
    static void preClose0(FileDescriptor file) throws IOException {
        Descriptors.check(Linux.call(Linux.DUP3, deadEnd, Transfers.number(file), FileCalls.O_CLOEXEC));
    }

    @Substitute
    static void dup0(FileDescriptor from, FileDescriptor to) throws IOException {
        Descriptors.check(Linux.call(Linux.DUP3, Transfers.number(from), Transfers.number(to), FileCalls.O_CLOEXEC));
    }

    @Substitute(optional = true)
    static boolean canTransferToFromOverlappedMap0() {
        return true;
    }

    /** The file was opened for direct transfers already. Returns their alignment. */
    @Substitute
    static int setDirect0(FileDescriptor file) throws IOException {
        long[] figures = new long[FileCalls.SPACE_FIGURES];
        Descriptors.check(FileCalls.space(Struct.encode("/proc/self/fd/" + Transfers.number(file)), figures));
        return (int) figures[FileCalls.BLOCK_SIZE];
    }
}
