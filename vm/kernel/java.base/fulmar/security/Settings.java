package fulmar.security;

import fulmar.SystemProperties;
import fulmar.Table;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Properties;
import sun.security.util.PropertyExpander;

/** The security properties: the JDK's, which are a table in the packed file, and those of a file that the user names. */
public final class Settings {
    private Settings() {}

    public static Properties load() {
        Table builtIn = Table.open("fulmar/security");
        Properties settings = new Properties();
        for (int i = 0; i < builtIn.size(); i++) {
            settings.put(builtIn.key(i), builtIn.fields(i)[0]);
        }
        String name = SystemProperties.get("java.security.properties");
        if (name == null || !Boolean.parseBoolean(settings.getProperty("security.overridePropertiesFile"))) {
            return settings;
        }
        boolean replacesAll = name.startsWith("=");
        try (InputStream file = open(expand(replacesAll ? name.substring(1) : name))) {
            if (replacesAll) {
                settings.clear();
            }
            settings.load(file);
        } catch (IOException | PropertyExpander.ExpandException unreadable) {
            // As in java, the built-in settings stand.
        }
        return settings;
    }

    /** Replaces each {@code ${name}} by that system property. The JDK's expander would link {@code URI}. */
    public static String expand(String text) throws PropertyExpander.ExpandException {
        int start = text.indexOf("${");
        int end = text.indexOf('}', start);
        if (start < 0 || end < 0) {
            return text;
        }
        String name = text.substring(start + "${".length(), end);
        String value = name.equals("/") ? "/" : name.startsWith("{") ? "${" + name + "}" : System.getProperty(name);
        if (value == null) {
            throw new PropertyExpander.ExpandException("unable to expand property " + name);
        }
        return text.substring(0, start) + value + expand(text.substring(end + 1));
    }

    /** A file, or else a URL. */
    private static InputStream open(String name) throws IOException {
        try {
            return new FileInputStream(name);
        } catch (FileNotFoundException absent) {
            if (name.indexOf(':') <= 0 || name.startsWith("/")) {
                throw absent;
            }
            boolean hasHost = name.startsWith("file://") && !name.startsWith("file:///");
            boolean isPlainPath = name.startsWith("file:") && !hasHost && name.indexOf('%') < 0;
            return isPlainPath ? new FileInputStream(name.substring("file:".length())) : openUrl(name);
        }
    }

    /** A rule packs it only with a program that opens URLs anyway. */
    private static InputStream openUrl(String url) throws IOException {
        return new URL(url).openStream();
    }
}
