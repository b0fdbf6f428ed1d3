package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;
import fulmar.os.FileCalls;
import fulmar.os.Linux;
import fulmar.os.Struct;
import java.io.IOException;
import java.util.Arrays;

@Patch(EPoll.class)
final class EPollPatch {
    @Substitute
    private static int eventSize() {
        return Linux.epollEventSize();
    }

    @Substitute
    private static int eventsOffset() {
        return 0;
    }

    @Substitute
    private static int dataOffset() {
        return eventSize() - Long.BYTES;
    }

    @Substitute
    static int create() throws IOException {
        return Descriptors.check(Linux.call(Linux.EPOLL_CREATE1, FileCalls.O_CLOEXEC));
    }

    /** Returns {@code errno}. */
    @Substitute
    static int ctl(int poller, int operation, int descriptor, int events) {
        byte[] event = Arrays.copyOf(Struct.ofInt(events), eventSize());
        Struct.put(event, event.length - Long.BYTES, Integer.BYTES, descriptor);
        byte[][] blocks = {null, null, null, event};
        return (int) -Linux.invoke(Linux.EPOLL_CTL, poller, operation, descriptor, 0, 0, 0, blocks);
    }

    @Substitute
    static int wait(int poller, long events, int capacity, int millis) throws IOException {
        return (int) Transfers.status(Linux.attempt(Linux.EPOLL_PWAIT, poller, events, capacity, millis));
    }
}
