package fulmar;

import fulmar.link.Linked;
import java.io.IOException;
import java.io.InputStream;
import java.util.jar.Attributes;
import java.util.jar.Manifest;

/**
 * The manifest that names the main class. A packed file does not say which jar a class came from, so this one
 * speaks only for the main class's package and those below it, and no other speaks at all.
 */
public final class MainManifest {
    /** Null if there is none. */
    private static final Manifest MANIFEST = find();

    private MainManifest() {}

    /** What the package's own section says, or else the main section, or null. */
    public static String attribute(String packageName, String name) {
        if (MANIFEST == null || !(packageName + ".").startsWith(Modules.packageOf(Linked.mainClass()) + ".")) {
            return null;
        }
        Attributes section = MANIFEST.getAttributes(packageName.replace('.', '/') + "/");
        String value = section == null ? null : section.getValue(name);
        return value == null ? MANIFEST.getMainAttributes().getValue(name) : value;
    }

    private static Manifest find() {
        InputStream file;
        for (int index = 0; (file = Resources.open("META-INF/MANIFEST.MF", index)) != null; index++) {
            try {
                Manifest manifest = new Manifest(file);
                String mainClass = manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
                if (mainClass != null && mainClass.trim().equals(Linked.mainClass())) {
                    return manifest;
                }
            } catch (IOException malformed) {
                // It is another jar's: java would not have started from this one.
            }
        }
        return null;
    }
}
