package sun.security.ssl;

import fulmar.link.Alias;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.security.TrustBundle;
import java.io.IOException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Set;

/** A device has no JDK, so the default trust store is the system's bundle of certificates. */
@Patch(name = "sun.security.ssl.TrustStoreManager$TrustAnchorManager")
final class TrustStoreManagerPatch {
    @Patch(name = "sun.security.ssl.TrustStoreManager$TrustStoreDescriptor")
    static final class Descriptor {
        @Alias String storeName;
    }

    /** The name is empty if no store is named, or the one that is cannot be read. java then takes its default. */
    private static TrustBundle defaultFor(Descriptor descriptor) throws IOException {
        return descriptor.storeName.isEmpty() ? TrustBundle.ofSystem() : null;
    }

    @Original("getTrustedCerts")
    private native Set<X509Certificate> certificatesOfStore(Descriptor descriptor) throws Exception;

    @Substitute
    Set<X509Certificate> getTrustedCerts(Descriptor descriptor) throws Exception {
        TrustBundle bundle = defaultFor(descriptor);
        return bundle == null ? certificatesOfStore(descriptor) : bundle;
    }

    @Original("loadKeyStore")
    private static native KeyStore loadNamed(Descriptor descriptor) throws Exception;

    /** Only another provider's trust manager needs the bundle as a key store. */
    @Substitute
    private static KeyStore loadKeyStore(Descriptor descriptor) throws Exception {
        TrustBundle bundle = defaultFor(descriptor);
        if (bundle == null) {
            return loadNamed(descriptor);
        }
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        for (X509Certificate certificate : bundle) {
            store.setCertificateEntry(Integer.toString(store.size()), certificate);
        }
        return store;
    }
}
