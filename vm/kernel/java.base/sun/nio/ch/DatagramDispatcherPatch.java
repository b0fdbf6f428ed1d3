package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Linux;
import java.io.FileDescriptor;
import java.io.IOException;

@Patch(DatagramDispatcher.class)
final class DatagramDispatcherPatch {
    @Substitute
    static int read0(FileDescriptor socket, long address, int length) throws IOException {
        return Transfers.datagramStatus(Transfers.attempt(Linux.RECVFROM, socket, address, length));
    }

    @Substitute
    static long readv0(FileDescriptor socket, long vectors, int count) throws IOException {
        return Transfers.datagramStatus(Transfers.attempt(Linux.READV, socket, vectors, count));
    }

    @Substitute
    static int write0(FileDescriptor socket, long address, int length) throws IOException {
        return Transfers.datagramStatus(Transfers.attempt(Linux.SENDTO, socket, address, length));
    }

    @Substitute
    static long writev0(FileDescriptor socket, long vectors, int count) throws IOException {
        return Transfers.datagramStatus(Transfers.attempt(Linux.WRITEV, socket, vectors, count));
    }
}
