//! shell: sh "$PRIVATE_HOST" "$@"

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.MembershipKey;

/** Joins groups, and filters their sources, on the private network that {@code private-host.sh} sets up. */
public class Multicast {
    public static void main(String[] args) throws Exception {
        NetworkInterface wire = NetworkInterface.getByName("wire");
        if (wire == null) throw new IllegalStateException("this is not the private network");
        exchange(wire, StandardProtocolFamily.INET, "239.1.2.3", "10.1.0.1");
        exchange(wire, StandardProtocolFamily.INET6, "239.1.2.3", "10.1.0.1");
        exchange(wire, StandardProtocolFamily.INET6, "ff15::7", "fd01::1");
    }

    static void exchange(NetworkInterface wire, ProtocolFamily family, String groupName, String sourceName) throws Exception {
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
