package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.SocketAddresses;
import fulmar.os.Sockets;

@Patch(NativeSocketAddress.class)
final class NativeSocketAddressPatch {
    @Substitute private static int AFINET() { return Sockets.AF_INET; }
    @Substitute private static int AFINET6() { return Sockets.AF_INET6; }
    @Substitute private static int sizeofSockAddr4() { return SocketAddresses.SIZE_4; }
    @Substitute private static int sizeofSockAddr6() { return SocketAddresses.SIZE_6; }
    @Substitute private static int sizeofFamily() { return Short.BYTES; }
    @Substitute private static int offsetFamily() { return 0; }
    @Substitute private static int offsetSin4Port() { return SocketAddresses.PORT; }
    @Substitute private static int offsetSin4Addr() { return SocketAddresses.ADDRESS_4; }
    @Substitute private static int offsetSin6Port() { return SocketAddresses.PORT; }
    @Substitute private static int offsetSin6Addr() { return SocketAddresses.ADDRESS_6; }
    @Substitute private static int offsetSin6ScopeId() { return SocketAddresses.SCOPE; }
    @Substitute private static int offsetSin6FlowInfo() { return SocketAddresses.FLOW; }
}
