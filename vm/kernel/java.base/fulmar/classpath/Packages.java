package fulmar.classpath;

import fulmar.Resources;
import fulmar.os.FileCalls;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;

/** The program's packages, and what their jars' manifests say of them. {@code docs/format.md} has the resources. */
public final class Packages {
    /** The titles, versions and vendors come first, in the order of {@code ClassLoader.definePackage}. */
    private static final int SEALING_ENTRY = 6;

    private static final String TABLE = Resources.text("fulmar/packages", 0);

    private Packages() {}

    public static List<String> names() {
        ArrayList<String> names = new ArrayList<>();
        for (int start = 1; start < TABLE.length(); start = TABLE.indexOf('\n', start) + 1) {
            names.add(TABLE.substring(start, TABLE.indexOf('\0', start)));
        }
        return names;
    }

    /** Null if there is no such package, and null for each attribute that it lacks. */
    public static String[] attributes(String name) {
        String key = "\n" + name + "\0";
        int line = TABLE.indexOf(key);
        if (line < 0) {
            return null;
        }
        int number = Integer.parseInt(TABLE.substring(line + key.length(), TABLE.indexOf('\n', line + 1)));
        List<String> fields = FileCalls.split(Resources.text("fulmar/package-attributes", number), '\n');
        String[] attributes = new String[fields.size()];
        for (int i = 0; i < attributes.length; i++) {
            attributes[i] = fields.get(i).isEmpty() ? null : fields.get(i).substring(1);
        }
        return attributes;
    }

    public static boolean isSealed(String name) {
        String[] attributes = attributes(name);
        return attributes != null && attributes[SEALING_ENTRY] != null;
    }

    /** The code source that a sealed package is sealed to. */
    public static URL sealBase(String name) {
        return Locations.codeSource(Node.ROOT.child(Integer.parseInt(attributes(name)[SEALING_ENTRY])));
    }
}
