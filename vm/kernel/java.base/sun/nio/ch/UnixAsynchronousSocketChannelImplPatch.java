package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Sockets;
import java.io.IOException;

@Patch(UnixAsynchronousSocketChannelImpl.class)
final class UnixAsynchronousSocketChannelImplPatch {
    @Substitute
    private static void checkConnect(int socket) throws IOException {
        Sockets.check(Sockets.pendingFailure(socket));
    }
}
