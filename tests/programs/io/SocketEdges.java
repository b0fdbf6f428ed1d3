import static java.net.StandardProtocolFamily.INET;
import static java.net.StandardProtocolFamily.UNIX;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketOption;
import java.net.SocketPermission;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousChannelGroup;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Sockets on loopback, with every option at its limits, and with empty, oversized and unwanted data. */
public class SocketEdges {
    static final InetAddress HOST = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(HOST, 0);

    public static void main(String[] args) throws Exception {
        options(SocketChannel.open());
        options(SocketChannel.open(INET));
        options(SocketChannel.open(UNIX));
        options(DatagramChannel.open());
        options(DatagramChannel.open(INET));
        datagrams();
        streams();
        local();
        SocketPermission ephemeral = new SocketPermission("*:0", "listen");
        Attempts.print(ephemeral.implies(new SocketPermission("*:50000", "listen")),
                ephemeral.implies(new SocketPermission("*:80", "listen")), System.inheritedChannel());
    }

    static void options(NetworkChannel channel) throws IOException {
        try (channel) {
            var options = channel.supportedOptions().stream().sorted(Comparator.comparing(SocketOption::name));
            for (SocketOption<?> option : options.toList()) {
                // QEMU does not pass the first on, and java's message for the second is of an earlier failure.
                if (option.name().equals("IP_MULTICAST_IF") || option.name().equals("SO_PEERCRED")) continue;
                Attempts.show(option.name(), () -> channel.getOption(option));
                for (Object value : List.of(-1, 0, 255, 70_000, true, false)) {
                    if (option.type().isInstance(value)) Attempts.show("  " + value, () -> set(channel, option, value));
                }
            }
        }
    }

    static <T> T set(NetworkChannel channel, SocketOption<T> option, Object value) throws IOException {
        return channel.setOption(option, option.type().cast(value)).getOption(option);
    }

    static ByteBuffer[] buffers(int first, int second) {
        return new ByteBuffer[] {ByteBuffer.allocate(first), ByteBuffer.allocate(second)};
    }

    static void datagrams() throws IOException {
        try (DatagramChannel one = DatagramChannel.open().bind(ANY_PORT);
                DatagramChannel other = DatagramChannel.open().bind(ANY_PORT)) {
            Attempts.print(one.send(ByteBuffer.allocate(0), other.getLocalAddress()));
            Attempts.print(other.receive(ByteBuffer.allocate(1)).equals(one.getLocalAddress()));
            one.connect(other.getLocalAddress());
            other.connect(one.getLocalAddress());
            Attempts.print(one.write(ByteBuffer.allocate(5)), other.read(ByteBuffer.allocate(3)));
            Attempts.print(one.write(buffers(2, 3)), other.read(buffers(1, 9)));
            Attempts.print(one.socket().getChannel().write(ByteBuffer.allocate(0)));
            Attempts.show("too long", () -> one.write(ByteBuffer.allocate(70_000)));
            Attempts.show("too long in parts", () -> one.write(buffers(40_000, 40_000)));
            other.configureBlocking(false);
            Attempts.print(other.read(ByteBuffer.allocate(1)), other.read(buffers(1, 1)));

            // A socket that is connected elsewhere refuses a third's datagrams.
            try (DatagramChannel third = DatagramChannel.open().connect(one.getLocalAddress())) {
                third.write(ByteBuffer.allocate(1));
                Attempts.show("unwanted", () -> third.read(ByteBuffer.allocate(1)));
                third.write(ByteBuffer.allocate(1));
                Attempts.show("unwanted", () -> third.receive(ByteBuffer.allocate(1)));
            }
            one.disconnect();
            other.disconnect();
            Attempts.print(one.isConnected(), other.receive(ByteBuffer.allocate(1)));
        }
        try (DatagramChannel one = DatagramChannel.open().bind(ANY_PORT);
                DatagramChannel other = DatagramChannel.open().connect(one.getLocalAddress())) {
            one.send(ByteBuffer.allocate(0), other.getLocalAddress());
            one.send(ByteBuffer.allocate(0), other.getLocalAddress());
            Attempts.print("empty", other.read(ByteBuffer.allocate(1)), other.read(buffers(1, 1)));
        }
    }

    static void streams() throws Exception {
        try (ServerSocket server = new ServerSocket(0, -1, HOST);
                Socket client = new Socket(HOST, server.getLocalPort());
                Socket served = server.accept();
                Socket unheard = new Socket()) {
            served.setOOBInline(true);
            client.sendUrgentData(0x1ff);
            Attempts.print(served.getInputStream().read(), served.getInputStream().read(new byte[0]));
            var input = served.getInputStream();
            served.shutdownInput();
            Attempts.print(input.read(), input.available());

            unheard.bind(ANY_PORT);
            var group = AsynchronousChannelGroup.withFixedThreadPool(2, Thread::new);
            try (SocketChannel channel = SocketChannel.open(); var later = AsynchronousSocketChannel.open(group)) {
                channel.configureBlocking(false);
                Attempts.tryTo("refused", () -> {
                    channel.connect(unheard.getLocalSocketAddress());
                    while (!channel.finishConnect()) Thread.sleep(1);
                });
                Attempts.show("refused later", () -> later.connect(unheard.getLocalSocketAddress()).get());
            }
            group.shutdown();
            Attempts.print(group.awaitTermination(1, TimeUnit.HOURS));
            try (SocketChannel channel = SocketChannel.open(server.getLocalSocketAddress())) {
                Socket rude = server.accept();
                rude.setOption(StandardSocketOptions.SO_LINGER, 0).close();
                Attempts.show("reset", () -> channel.read(buffers(1, 1)));
                Attempts.show("broken", () -> channel.write(buffers(1, 1)));
                Attempts.tryTo("shut down", channel::shutdownOutput);
            }
        }
    }

    static void local() throws IOException {
        UnixDomainSocketAddress longest = UnixDomainSocketAddress.of("é".repeat(53));
        try (ServerSocketChannel server = ServerSocketChannel.open(UNIX).bind(longest);
                ServerSocketChannel second = ServerSocketChannel.open(UNIX);
                SocketChannel named = SocketChannel.open(UNIX).bind(UnixDomainSocketAddress.of("client"))) {
            Attempts.show("taken", () -> second.bind(longest));
            Attempts.show("no folder", () -> second.bind(UnixDomainSocketAddress.of("none/socket")));
            Attempts.print(server.configureBlocking(false).isOpen(), server.accept(), named.connect(longest));
            Attempts.print(server.accept().getRemoteAddress(), server.getLocalAddress().equals(longest));
            Files.delete(((UnixDomainSocketAddress) second.bind(null).getLocalAddress()).getPath());
        }
        Attempts.show("stale", () -> SocketChannel.open(longest));
    }
}
