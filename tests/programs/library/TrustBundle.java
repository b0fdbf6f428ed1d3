//! generate: Authority
// It checks many signatures, and the JIT has no part in what it tests.
//! configs: default

import java.io.*;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.*;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.*;
import javax.net.ssl.*;

/** A bundle, whose certificates are parsed as chains need them, decides as java does with them all in a key store. */
public class TrustBundle {
    private static final String[] CHAINS = {
        "unknown", "direct", "intermediate", "incomplete", "disordered", "cross-signed", "two-paths", "twin", "second-twin",
        "impostor", "anagram", "respelt", "ligature", "sharp-s", "decomposed", "wide-sign", "with-root",
        "indented", "commented-out", "expired", "pinned", "no-authority",
    };

    private static int copies;

    public static void main(String[] args) throws Exception {
        for (String name : CHAINS) {
            System.out.println(name + ": " + verdict(newTrust("PKIX"), name));
        }
        X509TrustManager simple = newTrust("SunX509");
        for (String name : List.of("unknown", "intermediate", "respelt")) {
            System.out.println(name + ", simply: " + verdict(simple, name));
        }

        X509TrustManager trust = newTrust("PKIX");
        for (String name : List.of("direct", "twin", "direct", "unknown", "intermediate")) {
            System.out.println(name + ", in turn: " + verdict(trust, name));
        }
        trust.checkClientTrusted(chain("second-twin"), "RSA");
        Attempts.tryTo("no chain", () -> trust.checkServerTrusted(new X509Certificate[0], "RSA"));
        System.out.println(Arrays.stream(trust.getAcceptedIssuers()).map(X509Certificate::getSerialNumber).sorted().toList());
        System.out.println("once listed: " + verdict(trust, "sharp-s") + ", " + verdict(trust, "incomplete"));

        chooseRoots();
        connect("cross-signed");
        connect("unknown");
    }

    /** A new copy of them, of which nothing has been parsed. */
    private static String chooseRoots() throws IOException {
        boolean isFulmar = System.getProperty("java.vm.name").contains("Fulmar");
        String copy = "roots" + copies++;
        try (OutputStream file = new FileOutputStream(copy)) {
            file.write(resource(isFulmar ? "roots.pem" : "roots.jks"));
        }
        System.setProperty(isFulmar ? "fulmar.trustBundle" : "javax.net.ssl.trustStore", copy);
        return copy;
    }

    private static X509TrustManager newTrust(String algorithm) throws IOException, GeneralSecurityException {
        String copy = chooseRoots();
        TrustManagerFactory factory = TrustManagerFactory.getInstance(algorithm);
        factory.init((KeyStore) null);
        // What is trusted was settled by then.
        new FileOutputStream(copy).close();
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    private static String verdict(X509TrustManager trust, String name) throws IOException, CertificateException {
        X509Certificate[] chain = chain(name);
        try {
            trust.checkServerTrusted(chain, "ECDHE_RSA");
            return "trusted";
        } catch (CertificateException refusal) {
            return refusal.getMessage();
        }
    }

    private static void connect(String name) throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        Key key = KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(resource("leaf.key")));
        store.setKeyEntry("own", key, new char[0], chain(name));
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, new char[0]);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);

        InetAddress loopback = InetAddress.getByAddress("localhost", new byte[] {127, 0, 0, 1});
        try (ServerSocket listener = context.getServerSocketFactory().createServerSocket(0, 1, loopback)) {
            Thread server = new Thread(() -> greet(listener));
            server.start();
            try (SSLSocket client = (SSLSocket) SSLSocketFactory.getDefault().createSocket(loopback, listener.getLocalPort())) {
                SSLParameters parameters = client.getSSLParameters();
                parameters.setEndpointIdentificationAlgorithm("HTTPS");
                client.setSSLParameters(parameters);
                System.out.println(name + ", connected: " + (char) client.getInputStream().read());
            } catch (SSLHandshakeException refusal) {
                System.out.println(name + ", refused: " + refusal.getMessage());
            }
            server.join();
        }
    }

    private static void greet(ServerSocket listener) {
        try (Socket socket = listener.accept()) {
            socket.getOutputStream().write('!');
            socket.getInputStream().read();
        } catch (IOException refused) {
            // The client says why.
        }
    }

    private static X509Certificate[] chain(String name) throws IOException, CertificateException {
        InputStream pem = new ByteArrayInputStream(resource(name + ".pem"));
        return CertificateFactory.getInstance("X.509").generateCertificates(pem).toArray(new X509Certificate[0]);
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream stream = TrustBundle.class.getResourceAsStream(name)) {
            return stream.readAllBytes();
        }
    }
}
