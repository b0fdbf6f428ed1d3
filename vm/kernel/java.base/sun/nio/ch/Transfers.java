package sun.nio.ch;

import fulmar.os.Errno;
import fulmar.os.FileCalls;
import fulmar.os.Linux;
import fulmar.os.OpenFiles;
import fulmar.os.Sockets;
import fulmar.os.Struct;
import java.io.FileDescriptor;
import java.io.FileDescriptorPatch;
import java.io.IOException;
import java.net.PortUnreachableException;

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

    /** Returns the result of a call on a datagram socket, unless the peer has refused an earlier one. */
    static long checkPort(long result) throws PortUnreachableException {
        if (result == Errno.ECONNREFUSED) {
            throw new PortUnreachableException();
        }
        return result;
    }

    /** Positive once it is connected. */
    static int connect(FileDescriptor socket, byte[] address) throws IOException {
        int result = (int) Linux.attemptWith(Linux.CONNECT, number(socket), address, address.length);
        return switch (result) {
            case 0 -> 1;
            case Errno.EINPROGRESS -> IOStatus.UNAVAILABLE;
            case Errno.EINTR -> IOStatus.INTERRUPTED;
            default -> Sockets.check(result);
        };
    }

    /** Positive if it has opened {@code socket} and filled in the peer's address. */
    static int accept(FileDescriptor listener, FileDescriptor socket, byte[] address) throws IOException {
        long result;
        do {
            byte[][] blocks = {null, address, Struct.ofInt(address.length)};
            result = Linux.invoke(Linux.ACCEPT4, number(listener), 0, 0, FileCalls.O_CLOEXEC, 0, 0, blocks);
        } while (result == Errno.ECONNABORTED);
        if (result < 0) {
            return (int) status(result);
        }
        FileDescriptorPatch.of(socket).fd = (int) result;
        return 1;
    }
}
