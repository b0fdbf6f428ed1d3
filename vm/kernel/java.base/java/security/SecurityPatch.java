package java.security;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.security.Settings;
import java.util.Properties;

@Patch(Security.class)
final class SecurityPatch {
    @Alias private static Properties props;

    @Substitute
    private static void initialize() {
        props = Settings.load();
    }
}
