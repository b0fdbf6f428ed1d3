package javax.crypto;

import java.security.Provider;

/** The policy is the JDK's default: any provider, and any strength. */
final class JceSecurityManager {
    static final JceSecurityManager INSTANCE = new JceSecurityManager();

    private JceSecurityManager() {}

    CryptoPermission getCryptoPermission(String algorithm) {
        return CryptoAllPermission.INSTANCE;
    }

    boolean isCallerTrusted(Provider provider) {
        return true;
    }
}
