package sun.security.jca;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.security.PackedProvider;
import java.security.Provider;

@Patch(Providers.class)
final class ProvidersPatch {
    @Substitute
    public static Provider getSunProvider() {
        return PackedProvider.named("SUN");
    }
}
