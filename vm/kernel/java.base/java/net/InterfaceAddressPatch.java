package java.net;

import fulmar.link.Alias;
import fulmar.link.Patch;

@Patch(InterfaceAddress.class)
final class InterfaceAddressPatch {
    @Alias InetAddress address;
    @Alias Inet4Address broadcast;
    @Alias short maskLength;
}
