package java.net;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Network;

@Patch(name = "java.net.InetAddressImplFactory")
final class InetAddressImplFactoryPatch {
    @Substitute
    static InetAddressImpl create() {
        return Network.usesIpv6() ? new Inet6AddressImpl() : new Inet4AddressImpl();
    }
}
