package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Errno;
import fulmar.os.Linux;
import fulmar.os.SocketAddresses;
import fulmar.os.Sockets;
import fulmar.os.Struct;
import java.io.FileDescriptor;
import java.io.IOException;

@Patch(DatagramChannelImpl.class)
final class DatagramChannelImplPatch {
    /** An address of no family ends the association. */
    @Substitute
    private static void disconnect0(FileDescriptor socket, boolean isIpv6) throws IOException {
        Transfers.connect(socket, new byte[SocketAddresses.SIZE_6]);
    }

    @Substitute
    private static int receive0(FileDescriptor socket, long address, int length, long sender, boolean isConnected)
            throws IOException {
        long result;
        do {
            byte[][] blocks = {null, null, null, null, null, Struct.ofInt(SocketAddresses.SIZE_6)};
            result = Linux.invoke(Linux.RECVFROM, Transfers.number(socket), address, length, 0, sender, 0, blocks);
        } while (result == Errno.ECONNREFUSED && !isConnected);
        return status(result);
    }

    @Substitute
    private static int send0(FileDescriptor socket, long address, int length, long target, int targetSize)
            throws IOException {
        int number = Transfers.number(socket);
        return status(Linux.invoke(Linux.SENDTO, number, address, length, 0, target, targetSize, null));
    }

    private static int status(long result) throws IOException {
        boolean isFinal = result != Errno.EAGAIN && result != Errno.EINTR;
        return isFinal ? Sockets.check((int) Transfers.checkPort(result)) : (int) Transfers.status(result);
    }
}
