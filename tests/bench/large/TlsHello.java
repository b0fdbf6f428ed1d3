import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Creates a TLS socket with the system's certificates. The handshake is reachable, and does not run. */
public class TlsHello {
    public static void main(String[] args) throws Exception {
        SSLSocket socket = (SSLSocket) SSLSocketFactory.getDefault().createSocket();
        if (args.length > 0) socket.startHandshake();
        System.out.println(socket.isConnected());
    }
}
