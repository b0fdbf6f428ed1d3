package sun.security.ssl;

import fulmar.link.Alias;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;

/** A device has no JDK, so the default trust store is the system's bundle of certificates. */
@Patch(name = "sun.security.ssl.TrustStoreManager$TrustAnchorManager")
final class TrustStoreManagerPatch {
    @Patch(name = "sun.security.ssl.TrustStoreManager$TrustStoreDescriptor")
    static final class Descriptor {
        @Alias String storeName;
    }

    @Original("loadKeyStore")
    private static native KeyStore loadNamed(Descriptor descriptor) throws Exception;

    @Substitute
    private static KeyStore loadKeyStore(Descriptor descriptor) throws Exception {
        // The name is empty if no store is named, or the one that is cannot be read. java then takes its default.
        if (!descriptor.storeName.isEmpty()) {
            return loadNamed(descriptor);
        }
        String[] bundles = {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"};
        for (String bundle : bundles) {
            if (new File(bundle).isFile()) {
                return loadBundle(bundle);
            }
        }
        return null;
    }

    private static KeyStore loadBundle(String path) throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        try (InputStream in = new BufferedInputStream(new FileInputStream(path))) {
            for (Certificate certificate : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry(Integer.toString(store.size()), certificate);
            }
        }
        return store;
    }
}
