package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Linux;
import fulmar.os.Sockets;
import fulmar.os.Struct;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.SocketException;
import java.util.Random;

@Patch(UnixDomainSockets.class)
final class UnixDomainSocketsPatch {
    private static final int PATH = 2;
    private static final int MAX_PATH_LENGTH = 106;

    @Substitute
    private static boolean init() {
        return true;
    }

    /** It only picks names that are not taken, and every program with a channel would link the JDK's choice. */
    @Substitute
    private static Random getRandom() {
        return new Random();
    }

    private static byte[] address(byte[] path) throws SocketException {
        if (path.length > MAX_PATH_LENGTH) {
            throw new SocketException("Unix domain path too long");
        }
        byte[] address = new byte[PATH + path.length + 1];
        address[0] = Sockets.AF_UNIX;
        System.arraycopy(path, 0, address, PATH, path.length);
        return address;
    }

    @Substitute
    private static int socket0() throws IOException {
        return Sockets.check(Linux.call(Linux.SOCKET, Sockets.AF_UNIX, Sockets.STREAM, 0));
    }

    @Substitute
    private static void bind0(FileDescriptor socket, byte[] path) throws IOException {
        byte[] address = address(path);
        Sockets.check(Linux.call(Linux.BIND, Transfers.number(socket), address, address.length));
    }

    @Substitute
    private static int connect0(FileDescriptor socket, byte[] path) throws IOException {
        return Transfers.connect(socket, address(path));
    }

    @Substitute
    private static int accept0(FileDescriptor listener, FileDescriptor socket, Object[] peer) throws IOException {
        byte[] address = new byte[Sockets.ADDRESS_SIZE];
        int status = Transfers.accept(listener, socket, address);
        peer[0] = path(address);
        return status;
    }

    @Substitute
    private static byte[] localAddress0(FileDescriptor socket) throws IOException {
        return path(Sockets.address(Linux.GETSOCKNAME, Transfers.number(socket)));
    }

    static byte[] path(byte[] address) {
        return Struct.getString(address, PATH);
    }
}
