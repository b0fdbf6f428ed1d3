// In a container, HotSpot's compiler now and then opens a cgroup file, which would be counted.
//! java: -XX:-UseContainerSupport

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import jdk.net.ExtendedSocketOptions;

/** Selectors, local and asynchronous sockets, and how a thread that waits in the system is woken. */
public class Selectors {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    public static void main(String[] args) throws Exception {
        int[] descriptors = new int[2];
        // The library opens a few for good in the first round.
        for (int round = 0; round < descriptors.length; round++) {
            selecting();
            local();
            waking();
            descriptors[round] = new File("/proc/self/fd").list().length;
        }
        Attempts.print("leaked", descriptors[1] - descriptors[0]);
        asynchronous();
    }

    static void selecting() throws IOException {
        try (Selector selector = Selector.open();
                ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT);
                SocketChannel client = SocketChannel.open()) {
            server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT, "server");
            Attempts.print(selector.selectNow(), selector.select(10), server.accept(), selector.wakeup().select());
            client.configureBlocking(false);
            client.connect(server.getLocalAddress());
            selector.select(key -> Attempts.print(key.attachment(), key.readyOps()));
            try (SocketChannel served = server.accept()) {
                SelectionKey key = client.register(selector, SelectionKey.OP_READ, "client");
                Attempts.print(client.finishConnect(), client.read(ByteBuffer.allocate(1)));
                served.write(new ByteBuffer[] {ByteBuffer.allocate(2), ByteBuffer.allocateDirect(3)});
                Attempts.print(selector.select(), key.readyOps());
                Attempts.print(client.read(new ByteBuffer[] {ByteBuffer.allocate(1), ByteBuffer.allocate(9)}));
                while (client.write(ByteBuffer.allocate(65_536)) > 0) {
                    // Until the buffers are full, which must not block.
                }
            }
        }
    }

    static void local() throws IOException {
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of("socket");
        Attempts.show("absent", () -> SocketChannel.open(address));
        Attempts.show("long", () -> SocketChannel.open(UnixDomainSocketAddress.of("x".repeat(107))));
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address);
                SocketChannel client = SocketChannel.open(address);
                SocketChannel served = server.accept()) {
            Attempts.print(client.write(ByteBuffer.allocate(4)), served.read(ByteBuffer.allocate(9)));
            Attempts.print(served.getLocalAddress(), served.getRemoteAddress());
            Attempts.print(served.getOption(ExtendedSocketOptions.SO_PEERCRED));
        }
        new File("socket").delete();
    }

    static void waking() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, ANY_PORT.getAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket served = server.accept();
                DatagramChannel datagrams = DatagramChannel.open().bind(ANY_PORT);
                Selector selector = Selector.open()) {
            Pipe pipe = Pipe.open();
            wake("accept", server::accept, server);
            wake("read", served.getInputStream()::read, served);
            wake("receive", () -> datagrams.receive(ByteBuffer.allocate(1)), null);
            wake("pipe", () -> pipe.source().read(ByteBuffer.allocate(1)), null);
            wake("select", selector::select, null);
            pipe.sink().close();
            Attempts.print(client.getInputStream().read(), datagrams.isOpen());
        }
    }

    /** Collects while a thread waits, and then closes what it waits for, or else interrupts it. */
    static void wake(String label, Callable<?> wait, AutoCloseable resource) throws Exception {
        Thread waiter = new Thread(() -> Attempts.show(label, wait));
        waiter.start();
        while (!isInChannel(waiter)) Thread.sleep(5);
        Thread.sleep(100);
        System.gc();
        if (resource == null) waiter.interrupt();
        else resource.close();
        waiter.join();
    }

    static boolean isInChannel(Thread thread) {
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getClassName().startsWith("sun.nio.ch.")) return true;
        }
        return false;
    }

    static void asynchronous() throws Exception {
        try (var server = AsynchronousServerSocketChannel.open().bind(ANY_PORT);
                var client = AsynchronousSocketChannel.open()) {
            Future<AsynchronousSocketChannel> accepted = server.accept();
            client.connect(server.getLocalAddress()).get();
            Future<Integer> read = client.read(ByteBuffer.allocate(9));
            Attempts.print(accepted.get().write(ByteBuffer.allocate(5)).get(), read.get());
        }
    }
}
