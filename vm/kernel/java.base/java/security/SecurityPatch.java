package java.security;

import fulmar.SystemProperties;
import fulmar.Table;
import fulmar.Unsupported;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.Properties;

@Patch(Security.class)
final class SecurityPatch {
    @Alias private static Properties props;

    /** The JDK's {@code java.security} is a table in the packed file. */
    @Substitute
    private static void initialize() {
        if (SystemProperties.get("java.security.properties") != null) {
            throw Unsupported.feature("the property java.security.properties: call Security.setProperty");
        }
        Table settings = Table.open("fulmar/security");
        props = new Properties();
        for (int i = 0; i < settings.size(); i++) {
            props.put(settings.key(i), settings.value(i));
        }
    }
}
