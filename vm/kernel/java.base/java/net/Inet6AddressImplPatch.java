package java.net;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Network;
import fulmar.os.Reachability;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

@Patch(Inet6AddressImpl.class)
final class Inet6AddressImplPatch {
    @Substitute
    public String getLocalHostName() {
        return Network.localHostName();
    }

    /** Those of the preferred version come first. */
    @Substitute
    public InetAddress[] lookupAllHostAddr(String name) throws UnknownHostException {
        int preference = InetAddress.preferIPv6Address;
        List<InetAddress> addresses = new ArrayList<>();
        int preferred = 0;
        for (InetAddress address : Network.lookUp(name, Network.ANY_FAMILY)) {
            boolean isPreferred = preference == InetAddress.PREFER_SYSTEM_VALUE
                    || address instanceof Inet6Address == (preference == InetAddress.PREFER_IPV6_VALUE);
            addresses.add(isPreferred ? preferred++ : addresses.size(), address);
        }
        return addresses.toArray(new InetAddress[0]);
    }

    @Substitute
    public String getHostByAddr(byte[] address) throws UnknownHostException {
        return Network.nameOrThrow(address);
    }

    @Substitute
    private boolean isReachable0(byte[] address, int scope, int millis, byte[] from, int hops, int fromScope)
            throws IOException {
        return Reachability.isReachable(address, Math.max(scope, 0), from, Math.max(fromScope, 0), hops, millis);
    }
}
