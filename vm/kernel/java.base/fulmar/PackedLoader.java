package fulmar;

import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;

/** The two built-in loaders. The library belongs to the boot loader, so the platform's has nothing of its own. */
public final class PackedLoader extends ClassLoader {
    public static final ClassLoader PLATFORM = new PackedLoader("platform", null);
    public static final ClassLoader PROGRAM = new PackedLoader("app", PLATFORM);

    private PackedLoader(String name, ClassLoader parent) {
        super(name, parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> found = name.startsWith("[") ? null : PackedClasses.find(name);
        if (found == null || this != PROGRAM && !Modules.isLibrary(found)) {
            throw new ClassNotFoundException(name);
        }
        return found;
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        return this == PROGRAM ? Resources.open(name) : null;
    }

    @Override
    protected URL findResource(String name) {
        return this == PROGRAM ? ResourceUrls.of(name, 0) : null;
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        ArrayList<URL> found = new ArrayList<>();
        for (URL url; this == PROGRAM && (url = ResourceUrls.of(name, found.size())) != null;) {
            found.add(url);
        }
        return Collections.enumeration(found);
    }
}
