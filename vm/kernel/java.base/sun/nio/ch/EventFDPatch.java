package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;
import fulmar.os.FileCalls;
import fulmar.os.Linux;
import java.io.IOException;

@Patch(EventFD.class)
final class EventFDPatch {
    @Substitute
    private static int eventfd0() throws IOException {
        return Descriptors.check(Linux.call(Linux.EVENTFD2, 0, FileCalls.O_CLOEXEC));
    }

    @Substitute
    private static int set0(int descriptor) throws IOException {
        byte[] one = {1, 0, 0, 0, 0, 0, 0, 0};
        return (int) Transfers.status(Descriptors.write(descriptor, one, 0, one.length));
    }
}
