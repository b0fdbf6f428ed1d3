package javax.crypto;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.security.Provider;

/** The policy is the JDK's default: any provider, and any strength. */
@Patch(value = JceSecurity.class, replacesInitializer = true)
final class JceSecurityPatch {
    @Substitute
    static Exception getVerificationResult(Provider provider) {
        JceSecurityManager.requireUnlimitedPolicy();
        return null;
    }
}
