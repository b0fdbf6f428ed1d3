package fulmar.os;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Arrays;

/** Internet addresses as {@code sockaddr} structures. */
public final class SocketAddresses {
    public static final int SIZE_4 = 16;
    public static final int SIZE_6 = 28;

    public static final int PORT = 2;
    public static final int ADDRESS_4 = 4;
    public static final int FLOW = 4;
    public static final int ADDRESS_6 = 8;
    public static final int SCOPE = 24;

    private SocketAddresses() {}

    public static int family(byte[] structure) {
        return structure[0];
    }

    /** An address of 4 or 16 bytes, in its own family. */
    public static byte[] of(byte[] address, int port, int scope) {
        boolean isShort = address.length == 4;
        byte[] structure = new byte[isShort ? SIZE_4 : SIZE_6];
        structure[0] = (byte) (isShort ? Sockets.AF_INET : Sockets.AF_INET6);
        Struct.put(structure, PORT, Short.BYTES, Short.reverseBytes((short) port));
        System.arraycopy(address, 0, structure, isShort ? ADDRESS_4 : ADDRESS_6, address.length);
        return isShort ? structure : Struct.put(structure, SCOPE, Integer.BYTES, scope);
    }

    /** An address for a socket of the given family. */
    public static byte[] of(InetAddress address, int port, boolean isIpv6) throws SocketException {
        if (address instanceof Inet6Address six) {
            if (!isIpv6) {
                throw new SocketException("Protocol family unavailable");
            }
            return of(six.getAddress(), port, six.getScopeId());
        }
        if (!isIpv6) {
            return of(address.getAddress(), port, 0);
        }
        byte[] mapped = new byte[16];
        if (!address.isAnyLocalAddress()) {
            mapped[10] = mapped[11] = -1;
            System.arraycopy(address.getAddress(), 0, mapped, 12, 4);
        }
        return of(mapped, port, 0);
    }

    public static int port(byte[] structure) {
        return (structure[PORT] & 0xff) << Byte.SIZE | structure[PORT + 1] & 0xff;
    }

    public static byte[] bytes(byte[] structure) {
        return family(structure) == Sockets.AF_INET
                ? Arrays.copyOfRange(structure, ADDRESS_4, ADDRESS_4 + 4)
                : Arrays.copyOfRange(structure, ADDRESS_6, SCOPE);
    }

    /** The name may be null. */
    public static InetAddress host(String name, byte[] structure) {
        int scope = family(structure) == Sockets.AF_INET6 ? Struct.getInt(structure, SCOPE) : 0;
        try {
            byte[] bytes = bytes(structure);
            return scope == 0 ? InetAddress.getByAddress(name, bytes) : Inet6Address.getByAddress(name, bytes, scope);
        } catch (UnknownHostException wrongLength) {
            throw new InternalError(wrongLength);
        }
    }
}
