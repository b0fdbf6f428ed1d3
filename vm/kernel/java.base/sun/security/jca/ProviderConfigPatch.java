package sun.security.jca;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.security.PackedProvider;
import java.security.Provider;

@Patch(ProviderConfig.class)
final class ProviderConfigPatch {
    @Alias private String provName;
    @Alias private Provider provider;

    @Substitute
    synchronized Provider getProvider() {
        if (provider == null) {
            provider = PackedProvider.named(provName);
        }
        return provider;
    }

    /** Only a security manager's policy has use for a provider's argument. */
    @Substitute
    private static String expand(String argument) {
        return argument;
    }
}
