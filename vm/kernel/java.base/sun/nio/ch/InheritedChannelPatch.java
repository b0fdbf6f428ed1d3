package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;
import fulmar.os.FileCalls;
import fulmar.os.Linux;
import fulmar.os.OpenFiles;
import fulmar.os.SocketAddresses;
import fulmar.os.Sockets;
import fulmar.os.Struct;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketException;

/** The socket that inetd or systemd gives a service as its standard input. */
@Patch(InheritedChannel.class)
final class InheritedChannelPatch {
    private static final int SO_TYPE = 3;

    // The library's numbers. Those for a socket's type and a file's access are Linux's.
    private static final int NEITHER = -1;
    private static final int INET = 1;
    private static final int INET6 = 2;
    private static final int UNIX = 3;

    @Substitute
    private static int dup(int descriptor) throws IOException {
        return Descriptors.check(OpenFiles.duplicate(descriptor));
    }

    @Substitute
    private static void dup2(int from, int to) throws IOException {
        Descriptors.check(from == to ? 0 : Linux.call(Linux.DUP3, from, to, 0));
    }

    @Substitute
    private static int open0(String path, int flags) throws IOException {
        return Descriptors.check(FileCalls.open(Struct.encode(path), flags));
    }

    @Substitute
    private static void close0(int descriptor) throws IOException {
        Descriptors.check(Descriptors.close(descriptor));
    }

    @Substitute
    private static int soType0(int descriptor) {
        try {
            return Sockets.option(descriptor, Sockets.SOL_SOCKET, SO_TYPE);
        } catch (SocketException notSocket) {
            return NEITHER;
        }
    }

    @Substitute
    private static int addressFamily(int socket) throws IOException {
        return switch (SocketAddresses.family(Sockets.address(Linux.GETSOCKNAME, socket))) {
            case Sockets.AF_INET -> INET;
            case Sockets.AF_INET6 -> INET6;
            case Sockets.AF_UNIX -> UNIX;
            default -> NEITHER;
        };
    }

    @Substitute
    private static boolean isConnected(int socket) {
        byte[] address = new byte[Sockets.ADDRESS_SIZE];
        return Linux.call(Linux.GETPEERNAME, socket, address, Struct.ofInt(address.length)) == 0;
    }

    /** Null for a socket that listens. */
    @Substitute
    private static InetAddress inetPeerAddress0(int socket) throws IOException {
        return isConnected(socket) ? SocketAddresses.host(null, Sockets.address(Linux.GETPEERNAME, socket)) : null;
    }

    @Substitute
    private static int peerPort0(int socket) throws IOException {
        return SocketAddresses.port(Sockets.address(Linux.GETPEERNAME, socket));
    }

    @Substitute
    private static byte[] unixPeerAddress0(int socket) throws IOException {
        return UnixDomainSocketsPatch.path(Sockets.address(Linux.GETPEERNAME, socket));
    }
}
