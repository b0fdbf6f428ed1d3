package fulmar;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import sun.nio.cs.UTF_8;

/** Reads the files that list a service's providers. */
public final class Services {
    private Services() {}

    /** The distinct names, in class-path order. */
    public static List<String> providers(Class<?> service, boolean isLibraryOnly) {
        ArrayList<String> names = new ArrayList<>();
        String resource = "META-INF/services/" + service.getName();
        InputStream file;
        for (int index = 0; (file = Resources.open(resource, index)) != null; index++) {
            for (StringTokenizer lines = new StringTokenizer(text(file), "\r\n"); lines.hasMoreTokens();) {
                String line = lines.nextToken();
                String name = line.substring(0, (line + '#').indexOf('#')).trim();
                boolean isVisible = !isLibraryOnly || Modules.ofPackage(Modules.packageOf(name)) != null;
                if (!name.isEmpty() && isVisible && !names.contains(name)) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    private static String text(InputStream file) {
        try {
            return new String(file.readAllBytes(), UTF_8.INSTANCE);
        } catch (IOException impossible) {
            throw new InternalError(impossible);
        }
    }
}
