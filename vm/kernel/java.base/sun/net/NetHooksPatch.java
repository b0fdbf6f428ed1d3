package sun.net;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.io.FileDescriptor;
import java.net.InetAddress;

/** The hooks serve only InfiniBand. */
@Patch(value = NetHooks.class, replacesInitializer = true)
final class NetHooksPatch {
    @Substitute
    public static void beforeTcpBind(FileDescriptor socket, InetAddress address, int port) {}

    @Substitute
    public static void beforeTcpConnect(FileDescriptor socket, InetAddress address, int port) {}
}
