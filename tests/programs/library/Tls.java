import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.CertPath;
import java.security.cert.CertPathValidator;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** A handshake in memory, with a self-signed certificate for localhost that guards nothing. */
public class Tls {
    private static final String KEY = """
            MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgfQaYlLZviwBrD2rw
            Jo6cicUy5FGEaYx2RZOQpg5A/T6hRANCAASUwHFkDiY6VSrqZBiCJhts2dGgw59t
            ykhMCHU+Q/2PUgvZVwIEpaCqNVifjtvLBCofUIhwuMiSdhOXFyZ8AOpW
            """;
    private static final String CERTIFICATE = """
            MIIBlTCCATugAwIBAgIUG/F50iTCD9n3o8RvcKTOBf+CTH4wCgYIKoZIzj0EAwIw
            FDESMBAGA1UEAwwJbG9jYWxob3N0MCAXDTI2MTIzMDA5MTMzMloYDzIxMjYxMjA2
            MDkxMzMyWjAUMRIwEAYDVQQDDAlsb2NhbGhvc3QwWTATBgcqhkjOPQIBBggqhkjO
            PQMBBwNCAASUwHFkDiY6VSrqZBiCJhts2dGgw59tykhMCHU+Q/2PUgvZVwIEpaCq
            NVifjtvLBCofUIhwuMiSdhOXFyZ8AOpWo2kwZzAdBgNVHQ4EFgQUyXoQkBQnbG5g
            uc7cL1hkeiDnf7UwHwYDVR0jBBgwFoAUyXoQkBQnbG5guc7cL1hkeiDnf7UwDwYD
            VR0TAQH/BAUwAwEB/zAUBgNVHREEDTALgglsb2NhbGhvc3QwCgYIKoZIzj0EAwID
            SAAwRQIhAKLmpZMvKzvX6KUEhNIqyWwpqNa7n22CYcGY/tzTxmZDAiA44Iis75Tf
            TpC8UkD9iS76Ft76cMPZglaoPNWRmZeOnA==
            """;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int ROUNDS = 16;

    public static void main(String[] args) throws GeneralSecurityException, IOException {
        SSLContext context = context();
        SSLEngine server = context.createSSLEngine();
        server.setUseClientMode(false);
        SSLEngine client = context.createSSLEngine("localhost", 443);
        client.setUseClientMode(true);
        SSLParameters parameters = client.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        client.setSSLParameters(parameters);

        ByteBuffer request = ByteBuffer.wrap("ping".getBytes());
        ByteBuffer received = ByteBuffer.allocate(BUFFER_BYTES);
        ByteBuffer up = ByteBuffer.allocate(BUFFER_BYTES);
        ByteBuffer down = ByteBuffer.allocate(BUFFER_BYTES);
        for (int round = 0; round < ROUNDS; round++) {
            send(client, request, up, server, received);
            send(server, ByteBuffer.allocate(0), down, client, received);
        }
        System.out.println(new String(received.array(), 0, received.position()));
        System.out.println(client.getSession().getProtocol() + " " + client.getSession().getCipherSuite());
        System.out.println(client.getSession().getPeerPrincipal());
        defaultTrust();
    }

    /** java's own store is made from the system's bundle, and serves wherever the one that is named cannot be read. */
    private static void defaultTrust() throws GeneralSecurityException, IOException {
        KeyStore own = KeyStore.getInstance("JKS");
        own.load(null, null);
        own.setCertificateEntry("own", certificate());
        try (OutputStream file = new FileOutputStream("trust.jks")) {
            own.store(file, "secret".toCharArray());
        }
        PKIXParameters anchors = new PKIXParameters(own);
        anchors.setDate(((X509Certificate) certificate()).getNotBefore());
        anchors.setRevocationEnabled(false);
        CertPath path = CertificateFactory.getInstance("X.509").generateCertPath(List.of(certificate()));
        System.out.println(CertPathValidator.getInstance("PKIX").validate(path, anchors) != null);
        for (String name : new String[] {"trust.jks", "NONE", "absent.jks"}) {
            System.setProperty("javax.net.ssl.trustStore", name);
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init((KeyStore) null);
            System.out.println(name + " " + Math.min(((X509TrustManager) trust.getTrustManagers()[0]).getAcceptedIssuers().length, 2));
        }
    }

    private static Certificate certificate() throws GeneralSecurityException {
        byte[] encoded = Base64.getMimeDecoder().decode(CERTIFICATE);
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded));
    }

    private static SSLContext context() throws GeneralSecurityException, IOException {
        Base64.Decoder decoder = Base64.getMimeDecoder();
        Certificate[] chain = {certificate()};
        char[] password = "secret".toCharArray();
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry(
                "own", KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(decoder.decode(KEY))), password, chain);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password);
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    private static void send(SSLEngine from, ByteBuffer text, ByteBuffer wire, SSLEngine to, ByteBuffer received)
            throws IOException {
        from.wrap(text, wire);
        to.unwrap(wire.flip(), received);
        wire.compact();
        for (Runnable task; (task = to.getDelegatedTask()) != null;) {
            task.run();
        }
    }
}
