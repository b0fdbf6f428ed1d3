import java.io.IOException;
import java.io.InputStream;
import java.security.*;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import javax.net.ssl.*;

/** The broker has a self-signed certificate, and the client trusts only that. */
class Credentials {
    /** Made for this program, and no secret. */
    private static final String BROKER_KEY = """
        MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQg0ZDN4GFGtmSS1Wmq
        VBNob154xHCHZxMTOSyxRlDBoMyhRANCAARcGdJixJAI0wZ+7BZKdqRDAyJEkUsz
        LE0Lr3gnmHrC450tOsDyVN76PJZjBVOlGfTHLv0XEzJ4GX4dToN1XQOP
        """;

    static SSLContext ofBroker() throws IOException, GeneralSecurityException {
        PrivateKey key = KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(BROKER_KEY)));
        char[] password = "unused".toCharArray();
        KeyStore store = emptyStore();
        store.setKeyEntry("broker", key, password, new Certificate[] {certificate()});
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), new TrustManager[0], null);
        return context;
    }

    static SSLContext ofClient() throws IOException, GeneralSecurityException {
        KeyStore store = emptyStore();
        store.setCertificateEntry("broker", certificate());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    /** PKCS12 would spend most of the run on deriving a key from the password. */
    private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    private static Certificate certificate() throws IOException, GeneralSecurityException {
        try (InputStream in = Credentials.class.getResourceAsStream("broker.crt")) {
            return CertificateFactory.getInstance("X.509").generateCertificate(in);
        }
    }
}
