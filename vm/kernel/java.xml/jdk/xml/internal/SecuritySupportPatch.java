package jdk.xml.internal;

import fulmar.PackedClasses;
import fulmar.Resources;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Mirror;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.MissingResourceException;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;

@Patch(SecuritySupport.class)
final class SecuritySupportPatch {
    /** Only the English messages are packed. */
    @Substitute
    public static ResourceBundle getResourceBundle(String name, Locale locale) throws IOException, InstantiationException {
        InputStream properties = Resources.open(name.replace('.', '/') + ".properties");
        if (properties != null) {
            return new PropertyResourceBundle(properties);
        }
        Class<?> type = PackedClasses.kept(name);
        if (type == null) {
            throw new MissingResourceException("Could not load any resource bundle by " + name, name, "");
        }
        return (ResourceBundle) Mirror.construct(type, "()");
    }

    @Substitute
    public static InputStream getResourceAsStream(String name) {
        return Resources.open(name.startsWith("/") ? name.substring(1) : name);
    }
}
