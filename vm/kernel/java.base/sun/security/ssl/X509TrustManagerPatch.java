package sun.security.ssl;

import fulmar.link.Alias;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.security.TrustBundle;
import java.security.cert.X509Certificate;
import java.util.Collection;
import sun.security.validator.Validator;

/** Checks a chain against only those of the system's certificates that can matter to it. */
@Patch(X509TrustManagerImpl.class)
final class X509TrustManagerPatch {
    @Alias private String validatorType;
    @Alias private Collection<X509Certificate> trustedCerts;

    /** Also refuses missing arguments. */
    @Original("checkTrustedInit")
    private native Validator validatorOfAllAnchors(X509Certificate[] chain, String authType, boolean isClient);

    @Substitute
    private Validator checkTrustedInit(X509Certificate[] chain, String authType, boolean isClient) {
        boolean hasArguments = chain != null && chain.length > 0 && authType != null && !authType.isEmpty();
        if (hasArguments && trustedCerts instanceof TrustBundle bundle && !bundle.isWhollyParsed() && !needsAllAnchors()) {
            String variant = isClient ? Validator.VAR_TLS_CLIENT : Validator.VAR_TLS_SERVER;
            return Validator.getInstance(validatorType, variant, bundle.anchorsFor(chain));
        }
        return validatorOfAllAnchors(chain, authType, isClient);
    }

    /**
     * An issuer or a revocation list that is fetched can lead to any anchor. Of several with one subject, the simple
     * validator takes the first in the whole set's order.
     */
    private boolean needsAllAnchors() {
        return !validatorType.equals(Validator.TYPE_PKIX)
                || Boolean.getBoolean("com.sun.security.enableAIAcaIssuers")
                || Boolean.getBoolean("com.sun.net.ssl.checkRevocation");
    }
}
