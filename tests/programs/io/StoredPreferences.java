//! vm: -Djava.util.prefs.userRoot=. -Djava.util.prefs.systemRoot=.
//! shell: mkdir .systemPrefs; umask 077; exec "$@"

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.prefs.Preferences;

/** Preferences are stored in the files that java uses. */
public class StoredPreferences {
    public static void main(String[] args) throws Exception {
        Preferences node = Preferences.userRoot().node("gateway");
        node.put("place", "Tromsø <roof>");
        node.putInt("period", 30);
        node.sync();
        Path root = Path.of(".java/.userPrefs");
        Attempts.print(Files.readString(root.resolve("gateway/prefs.xml")), Files.getPosixFilePermissions(root).size());

        ByteArrayOutputStream exported = new ByteArrayOutputStream();
        node.exportSubtree(exported);
        node.removeNode();
        Attempts.print(Preferences.userRoot().nodeExists("gateway"));
        Preferences.importPreferences(new ByteArrayInputStream(exported.toByteArray()));
        Attempts.print(Preferences.userRoot().node("gateway").getInt("period", 0));

        Preferences.systemRoot().put("site", "roof");
        Preferences.systemRoot().flush();
        Attempts.print(PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(".systemPrefs/.system.lock"))));
    }
}
