package sun.net;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.FileCalls;
import java.util.List;

/** The range of ephemeral ports, which a {@code SocketPermission} writes as port 0. An unknown end is -1. */
@Patch(PortConfig.class)
final class PortConfigPatch {
    @Substitute
    static int getLower0() {
        return endOfRange(0);
    }

    @Substitute
    static int getUpper0() {
        return endOfRange(1);
    }

    private static int endOfRange(int index) {
        List<String> ends = FileCalls.table("/proc/sys/net/ipv4/ip_local_port_range", '\t').get(0);
        return ends.size() == 2 ? Integer.parseInt(ends.get(index)) : -1;
    }
}
