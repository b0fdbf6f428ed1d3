package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Errno;
import fulmar.os.Host;
import fulmar.os.SocketAddresses;
import fulmar.os.Sockets;
import fulmar.os.Struct;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.Arrays;

/** The library gives an IPv4 address as a number, and no source as zero or null. */
@Patch(Net.class)
final class NetMulticastPatch {
    private static final int IP_MULTICAST_IF = 32;
    private static final int IP_ADD_MEMBERSHIP = 35;
    private static final int IP_DROP_MEMBERSHIP = 36;
    private static final int IP_UNBLOCK_SOURCE = 37;
    private static final int IP_BLOCK_SOURCE = 38;
    private static final int IP_ADD_SOURCE_MEMBERSHIP = 39;
    private static final int IP_DROP_SOURCE_MEMBERSHIP = 40;

    private static final int IPV6_MULTICAST_IF = 17;
    private static final int IPV6_ADD_MEMBERSHIP = 20;
    private static final int IPV6_DROP_MEMBERSHIP = 21;
    private static final int MCAST_BLOCK_SOURCE = 43;
    private static final int MCAST_UNBLOCK_SOURCE = 44;
    private static final int MCAST_JOIN_SOURCE_GROUP = 46;
    private static final int MCAST_LEAVE_SOURCE_GROUP = 47;

    private static final int STORAGE_SIZE = 128;

    @Substitute
    private static int joinOrDrop4(boolean joins, FileDescriptor socket, int group, int local, int source)
            throws IOException {
        int option = source == 0
                ? (joins ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP)
                : (joins ? IP_ADD_SOURCE_MEMBERSHIP : IP_DROP_SOURCE_MEMBERSHIP);
        return change(socket, Sockets.IPPROTO_IP, option, request4(group, local, source));
    }

    @Substitute
    private static int blockOrUnblock4(boolean blocks, FileDescriptor socket, int group, int local, int source)
            throws IOException {
        int option = blocks ? IP_BLOCK_SOURCE : IP_UNBLOCK_SOURCE;
        return change(socket, Sockets.IPPROTO_IP, option, request4(group, local, source));
    }

    @Substitute
    private static int joinOrDrop6(boolean joins, FileDescriptor socket, byte[] group, int index, byte[] source)
            throws IOException {
        if (source != null) {
            int option = joins ? MCAST_JOIN_SOURCE_GROUP : MCAST_LEAVE_SOURCE_GROUP;
            return change(socket, Sockets.IPPROTO_IPV6, option, request6(group, index, source));
        }
        byte[] request = Struct.put(Arrays.copyOf(group, 20), group.length, Integer.BYTES, index);
        return change(socket, Sockets.IPPROTO_IPV6, joins ? IPV6_ADD_MEMBERSHIP : IPV6_DROP_MEMBERSHIP, request);
    }

    @Substitute
    static int blockOrUnblock6(boolean blocks, FileDescriptor socket, byte[] group, int index, byte[] source)
            throws IOException {
        int option = blocks ? MCAST_BLOCK_SOURCE : MCAST_UNBLOCK_SOURCE;
        return change(socket, Sockets.IPPROTO_IPV6, option, request6(group, index, source));
    }

    private static byte[] request4(int group, int local, int source) {
        return Struct.ofInts(Integer.reverseBytes(group), Integer.reverseBytes(local), Integer.reverseBytes(source));
    }

    /** The addresses are aligned as pointers are. */
    private static byte[] request6(byte[] group, int index, byte[] source) {
        int start = Host.addressSize();
        byte[] request = Arrays.copyOf(Struct.ofInt(index), start + 2 * STORAGE_SIZE);
        System.arraycopy(SocketAddresses.of(group, 0, 0), 0, request, start, SocketAddresses.SIZE_6);
        System.arraycopy(SocketAddresses.of(source, 0, 0), 0, request, start + STORAGE_SIZE, SocketAddresses.SIZE_6);
        return request;
    }

    private static int change(FileDescriptor socket, int level, int option, byte[] request) throws IOException {
        int result = Sockets.setOption(Transfers.number(socket), level, option, request);
        return result == Errno.ENOPROTOOPT || result == Errno.EOPNOTSUPP ? IOStatus.UNAVAILABLE : Sockets.check(result);
    }

    @Substitute
    static void setInterface4(FileDescriptor socket, int local) throws IOException {
        Sockets.setOption(Transfers.number(socket), Sockets.IPPROTO_IP, IP_MULTICAST_IF, Integer.reverseBytes(local));
    }

    @Substitute
    static int getInterface4(FileDescriptor socket) throws IOException {
        return Integer.reverseBytes(Sockets.option(Transfers.number(socket), Sockets.IPPROTO_IP, IP_MULTICAST_IF));
    }

    @Substitute
    static void setInterface6(FileDescriptor socket, int index) throws IOException {
        Sockets.setOption(Transfers.number(socket), Sockets.IPPROTO_IPV6, IPV6_MULTICAST_IF, index);
    }

    @Substitute
    static int getInterface6(FileDescriptor socket) throws IOException {
        return Sockets.option(Transfers.number(socket), Sockets.IPPROTO_IPV6, IPV6_MULTICAST_IF);
    }
}
