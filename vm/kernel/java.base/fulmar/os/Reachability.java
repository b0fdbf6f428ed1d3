package fulmar.os;

import java.net.SocketException;

/** Asks whether a host is there, as java does: by a ping if the process may send one, or else by TCP's echo port. */
public final class Reachability {
    private static final int IPPROTO_ICMP = 1;
    private static final int IPPROTO_ICMPV6 = 58;
    private static final int IP_TTL = 2;
    private static final int IPV6_UNICAST_HOPS = 16;
    private static final int ECHO_PORT = 7;

    // An ICMP echo message, and its types. Its last four bytes tell this ping from others.
    private static final int CHECKSUM = 2;
    private static final int TAG = 4;
    private static final int MESSAGE_SIZE = 8;
    private static final int REQUEST_4 = 8;
    private static final int REPLY_4 = 0;
    private static final int REQUEST_6 = 128;
    private static final int REPLY_6 = 129;

    private static final int MAX_IP_HEADER_SIZE = 60;
    private static final int PING_INTERVAL_MILLIS = 1000;
    private static final long NANOS_PER_MILLI = 1_000_000;

    private Reachability() {}

    /** A null {@code from} and zero {@code hops} leave those to the system. */
    public static boolean isReachable(byte[] address, int scope, byte[] from, int fromScope, int hops, int millis)
            throws SocketException {
        boolean isIpv4 = address.length == 4;
        int family = isIpv4 ? Sockets.AF_INET : Sockets.AF_INET6;
        int protocol = isIpv4 ? IPPROTO_ICMP : IPPROTO_ICMPV6;
        int socket = Linux.call(Linux.SOCKET, family, Sockets.RAW | FileCalls.O_NONBLOCK, protocol);
        boolean pings = socket >= 0;
        if (!pings) {
            socket = Sockets.check(Linux.call(Linux.SOCKET, family, Sockets.STREAM | FileCalls.O_NONBLOCK, 0));
        }
        try {
            if (hops > 0) {
                int level = isIpv4 ? Sockets.IPPROTO_IP : Sockets.IPPROTO_IPV6;
                Sockets.setOption(socket, level, isIpv4 ? IP_TTL : IPV6_UNICAST_HOPS, Struct.ofInt(hops));
            }
            if (from != null) {
                byte[] source = SocketAddresses.of(from, 0, fromScope);
                Sockets.check(Linux.call(Linux.BIND, socket, source, source.length));
            }
            byte[] target = SocketAddresses.of(address, pings ? 0 : ECHO_PORT, scope);
            int result = Linux.call(Linux.CONNECT, socket, target, target.length);
            return pings ? isRouted(result) && answersPing(socket, isIpv4, millis) : answersTcp(socket, result, millis);
        } finally {
            Descriptors.close(socket);
        }
    }

    private static boolean isRouted(int result) throws SocketException {
        if (result == Errno.EINVAL || result == Errno.EHOSTUNREACH) {
            return false;
        }
        Sockets.checkOption(result);
        return true;
    }

    /** A refusal also shows that the host is there. */
    private static boolean answersTcp(int socket, int result, int millis) throws SocketException {
        if (result == Errno.EINPROGRESS && isReady(socket, Linux.POLLOUT, after(millis))) {
            result = Sockets.pendingFailure(socket);
        }
        return result == 0 || result == Errno.ECONNREFUSED;
    }

    private static boolean answersPing(int socket, boolean isIpv4, int millis) throws SocketException {
        int tag = (int) System.nanoTime();
        byte[] request = request(isIpv4 ? REQUEST_4 : REQUEST_6, tag);
        byte[] packet = new byte[MAX_IP_HEADER_SIZE + MESSAGE_SIZE];
        do {
            if (!isRouted(Descriptors.write(socket, request, 0, request.length))) {
                return false;
            }
            long deadline = after(Math.min(millis, PING_INTERVAL_MILLIS));
            while (isReady(socket, Linux.POLLIN, deadline)) {
                int size = Descriptors.read(socket, packet, 0, packet.length);
                // Only for IPv4 does the IP header come first, which gives its own length in words.
                int start = isIpv4 ? (packet[0] & 0xf) * Integer.BYTES : 0;
                if (size >= start + MESSAGE_SIZE && (packet[start] & 0xff) == (isIpv4 ? REPLY_4 : REPLY_6)
                        && Struct.getInt(packet, start + TAG) == tag) {
                    return true;
                }
            }
            millis -= PING_INTERVAL_MILLIS;
        } while (millis > 0);
        return false;
    }

    /** The checksum is the complement of the one's-complement sum of 16-bit words. Linux redoes it for IPv6. */
    private static byte[] request(int type, int tag) {
        byte[] message = Struct.ofInts(type, tag);
        int sum = type + (tag & 0xffff) + (tag >>> Short.SIZE);
        return Struct.put(message, CHECKSUM, Short.BYTES, ~(sum % 0xffff));
    }

    private static long after(int millis) {
        return System.nanoTime() + millis * NANOS_PER_MILLI;
    }

    /** Goes on waiting after a signal. */
    private static boolean isReady(int socket, int event, long deadline) throws SocketException {
        long left;
        do {
            left = Math.max(deadline - System.nanoTime() + NANOS_PER_MILLI - 1, 0) / NANOS_PER_MILLI;
            if (Sockets.check(OpenFiles.poll(socket, event, left)) != 0) {
                return true;
            }
        } while (left > 0);
        return false;
    }
}
