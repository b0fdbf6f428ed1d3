//! vm: -Duser.name=operator
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;

/** The library tells a proxy the name that the user had when the program started. */
public class SocksUser {
    private static final byte[] WANTS_PASSWORD = {5, 2};
    private static final byte[] DENIED = {1, 1};

    public static void main(String[] args) throws Exception {
        System.setProperty("user.name", "changed");
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(new Proxy(Proxy.Type.SOCKS, proxy.getLocalSocketAddress()))) {
            FutureTask<String> user = new FutureTask<>(() -> refuse(proxy));
            new Thread(user).start();
            Attempts.tryTo("connect", () -> client.connect(InetSocketAddress.createUnresolved("board.invalid", 1)));
            System.out.println(user.get());
        }
    }

    private static String refuse(ServerSocket proxy) throws IOException {
        try (Socket socket = proxy.accept()) {
            DataInputStream in = new DataInputStream(socket.getInputStream());
            in.readByte();
            in.readNBytes(in.readByte());
            socket.getOutputStream().write(WANTS_PASSWORD);
            in.readByte();
            String user = new String(in.readNBytes(in.readByte()));
            in.readNBytes(in.readByte());
            socket.getOutputStream().write(DENIED);
            return user;
        }
    }
}
