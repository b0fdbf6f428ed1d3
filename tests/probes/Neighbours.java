// The second run lacks the right to ping, and the third does without IPv6.
//! shell: set -e; sh "$PRIVATE_HOST" "$@" all
//! shell: sh "$PRIVATE_HOST" setpriv --bounding-set -net_raw "$@" reach
//! shell: sh "$PRIVATE_HOST" "$@" ipv4

import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.FileSystems;
import java.util.List;
import java.util.stream.Stream;

/** Explores the private network and the name service that {@code private-host.sh} sets up. It needs them. */
public class Neighbours {
    public static void main(String[] args) throws Exception {
        System.setProperty("java.net.preferIPv4Stack", "" + args[0].equals("ipv4"));
        NetworkInterface wire = NetworkInterface.getByName("wire");
        if (wire == null) throw new IllegalStateException("this is not the private network");
        for (String host : List.of("127.0.0.1", "::1", "10.1.0.1", "fd01::1", "10.1.0.9", "10.9.9.9", "fd09::9")) {
            InetAddress address = InetAddress.getByName(host);
            int millis = host.endsWith("9") ? 20 : 100_000;
            Attempts.show(host, () -> address.isReachable(millis));
            Attempts.show("  by wire", () -> address.isLoopbackAddress() || address.isReachable(wire, 1, millis));
        }
        if (args[0].equals("reach")) return;

        NetworkInterface.networkInterfaces().forEach(Neighbours::describe);
        Attempts.print(NetworkInterface.getByName("wire:1").isVirtual(), NetworkInterface.getByName("idle"));
        Attempts.print(NetworkInterface.getByInetAddress(InetAddress.getByName("10.2.0.1")));

        for (String name : List.of("printer.local", "absent.local")) {
            Faults.showKind(() -> List.of(InetAddress.getAllByName(name)));
        }
        for (String host : List.of("10.1.0.7", "10.1.0.8")) Attempts.print(InetAddress.getByName(host).getHostName());
        Attempts.print(InetAddress.getLocalHost(), System.getProperty("user.name"), System.getProperty("user.home"));
        Attempts.print(FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByName("visitor").hashCode());
    }

    /** Under java, the order of IPv6 addresses is that of a hash table in the kernel. */
    static List<String> sorted(Stream<?> items) {
        return items.map(Object::toString).sorted().toList();
    }

    static void describe(NetworkInterface it) {
        Attempts.print(it, it.isVirtual(), sorted(it.inetAddresses()), sorted(it.getInterfaceAddresses().stream()));
        Attempts.show("flags", () -> List.of(it.isLoopback(), it.isPointToPoint(), it.supportsMulticast(), it.getMTU()));
        Attempts.show("hardware", it::getHardwareAddress);
        it.subInterfaces().forEach(Neighbours::describe);
    }
}
