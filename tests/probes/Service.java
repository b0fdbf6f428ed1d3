import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;

/** Answers one request on the socket that is its standard input, as a service of inetd or systemd does. */
public class Service {
    public static void main(String[] args) throws Exception {
        ByteBuffer request = ByteBuffer.allocate(1);
        Channel inherited = System.inheritedChannel();
        if (inherited instanceof DatagramChannel datagrams) {
            SocketAddress peer = datagrams.receive(request);
            datagrams.send(answer("datagram", request, datagrams.getLocalAddress(), peer), peer);
        } else {
            SocketChannel stream = inherited instanceof ServerSocketChannel server ? server.accept() : (SocketChannel) inherited;
            stream.read(request);
            String kind = stream == inherited ? "connected" : "listening";
            stream.write(answer(kind, request, stream.getLocalAddress(), stream.getRemoteAddress()));
            stream.close();
        }
        // This also takes the standard streams off the socket.
        inherited.close();
        System.out.println("lost");
        System.exit(System.in.read() == -1 && System.inheritedChannel() == inherited ? 0 : 1);
    }

    static ByteBuffer answer(String kind, ByteBuffer request, SocketAddress local, SocketAddress peer) {
        return StandardCharsets.UTF_8.encode(kind + " " + (char) request.get(0) + " " + local + " " + peer);
    }
}
