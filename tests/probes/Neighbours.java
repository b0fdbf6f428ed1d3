// The second run lacks the right to ping.
//! shell: sh "$PRIVATE_HOST" "$@" && sh "$PRIVATE_HOST" setpriv --bounding-set -net_raw "$@" unprivileged

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.MembershipKey;
import java.nio.file.FileSystems;
import java.util.List;

/** Explores the private network and the name service that {@code private-host.sh} sets up. It needs them. */
public class Neighbours {
    public static void main(String[] args) throws Exception {
        NetworkInterface wire = NetworkInterface.getByName("wire");
        if (wire == null) throw new IllegalStateException("this is not the private network");
        for (String host : List.of("127.0.0.1", "::1", "10.1.0.1", "fd01::1", "10.1.0.9", "10.9.9.9", "fd09::9")) {
            InetAddress address = InetAddress.getByName(host);
            int millis = host.endsWith("9") ? 20 : 100_000;
            Attempts.show(host, () -> address.isReachable(millis));
            Attempts.show("  by wire", () -> address.isLoopbackAddress() || address.isReachable(wire, 1, millis));
        }
        if (args.length > 0) return;

        NetworkInterface.networkInterfaces().forEach(Neighbours::describe);
        Attempts.print(NetworkInterface.getByName("wire:1").isVirtual(), NetworkInterface.getByName("idle"));
        Attempts.print(NetworkInterface.getByInetAddress(InetAddress.getByName("10.2.0.1")));
        multicast(wire, StandardProtocolFamily.INET, "239.1.2.3", "10.1.0.1");
        multicast(wire, StandardProtocolFamily.INET6, "239.1.2.3", "10.1.0.1");
        multicast(wire, StandardProtocolFamily.INET6, "ff15::7", "fd01::1");

        for (String name : List.of("printer.local", "absent.local")) {
            Faults.showKind(() -> List.of(InetAddress.getAllByName(name)));
        }
        for (String host : List.of("10.1.0.7", "10.1.0.8")) Attempts.print(InetAddress.getByName(host).getHostName());
        Attempts.print(InetAddress.getLocalHost(), System.getProperty("user.name"), System.getProperty("user.home"));
        Attempts.print(FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByName("visitor").hashCode());
    }

    static void describe(NetworkInterface it) {
        Attempts.print(it, it.isVirtual(), it.inetAddresses().toList(), it.getInterfaceAddresses());
        Attempts.show("flags", () -> List.of(it.isLoopback(), it.isPointToPoint(), it.supportsMulticast(), it.getMTU()));
        Attempts.show("hardware", it::getHardwareAddress);
        it.subInterfaces().forEach(Neighbours::describe);
    }

    static void multicast(NetworkInterface wire, ProtocolFamily family, String groupName, String sourceName) throws Exception {
        InetAddress group = InetAddress.getByName(groupName);
        InetAddress source = InetAddress.getByName(sourceName);
        try (DatagramChannel member = DatagramChannel.open(family).bind(null);
                DatagramChannel sender = DatagramChannel.open(family).bind(new InetSocketAddress(source, 0))) {
            InetSocketAddress target = new InetSocketAddress(group, member.socket().getLocalPort());
            Attempts.print(sender.setOption(StandardSocketOptions.IP_MULTICAST_IF, wire)
                    .getOption(StandardSocketOptions.IP_MULTICAST_IF));
            ByteBuffer received = ByteBuffer.allocate(2);
            MembershipKey key = member.join(group, wire).block(source).unblock(source);
            sender.send(ByteBuffer.wrap(new byte[] {1}), target);
            member.receive(received);
            key.drop();
            key = member.join(group, wire, source);
            sender.send(ByteBuffer.wrap(new byte[] {2}), target);
            Attempts.print(((InetSocketAddress) member.receive(received)).getAddress(), received.array());
            key.drop();
        }
    }
}
