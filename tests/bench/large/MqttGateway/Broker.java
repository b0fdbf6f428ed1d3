import java.io.*;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.Arrays;

/** As much of an MQTT broker as one client on loopback needs. It sends back whatever is published. */
class Broker implements AutoCloseable {
    private static final int CONNECT = 1, CONNACK = 2, PUBLISH = 3, PUBACK = 4, SUBSCRIBE = 8, SUBACK = 9, DISCONNECT = 14;

    private final ServerSocket listener;
    private final Thread thread = new Thread(this::serve, "broker");

    Broker() throws IOException, GeneralSecurityException {
        listener = Credentials.ofBroker().getServerSocketFactory().createServerSocket(0, 1, InetAddress.getLoopbackAddress());
        thread.setDaemon(true);
        thread.start();
    }

    int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        listener.close();
        thread.join(60_000);
    }

    private void serve() {
        try (Socket client = listener.accept()) {
            client.setTcpNoDelay(true);
            DataInputStream in = new DataInputStream(client.getInputStream());
            OutputStream out = new BufferedOutputStream(client.getOutputStream());
            for (int type; (type = in.readUnsignedByte() >> 4) != DISCONNECT; out.flush()) {
                answer(type, in.readNBytes(readLength(in)), out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void answer(int type, byte[] body, OutputStream out) throws IOException {
        switch (type) {
            case CONNECT -> send(out, CONNACK, new byte[2]);
            case SUBSCRIBE -> send(out, SUBACK, new byte[] {body[0], body[1], 0});
            case PUBLISH -> {
                // The topic, the packet's number, and the payload. The echo is not acknowledged, so it has no number.
                int topicEnd = 2 + ((body[0] & 0xff) << 8 | body[1] & 0xff);
                send(out, PUBACK, Arrays.copyOfRange(body, topicEnd, topicEnd + 2));
                byte[] echo = Arrays.copyOf(body, body.length - 2);
                System.arraycopy(body, topicEnd + 2, echo, topicEnd, echo.length - topicEnd);
                send(out, PUBLISH, echo);
            }
            default -> throw new IOException("a packet of type " + type);
        }
    }

    private static int readLength(DataInputStream in) throws IOException {
        int digit = in.readUnsignedByte();
        return digit < 0x80 ? digit : digit & 0x7f | readLength(in) << 7;
    }

    private static void send(OutputStream out, int type, byte[] body) throws IOException {
        out.write(type << 4);
        int length = body.length;
        for (; length >= 0x80; length >>= 7) out.write(length | 0x80);
        out.write(length);
        out.write(body);
    }
}
