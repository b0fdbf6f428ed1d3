package fulmar;

import fulmar.classpath.ClassPath;
import fulmar.classpath.LibraryResources;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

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

    /** Does without a URL, which would link much of {@code java.net}. */
    @Override
    public InputStream getResourceAsStream(String name) {
        return this == PROGRAM ? ClassPath.open(name) : LibraryResources.openClassFile(name);
    }

    @Override
    protected URL findResource(String name) {
        List<URL> first = ClassPath.urls(name, this == PROGRAM ? 1 : 0);
        return first.isEmpty() ? null : first.get(0);
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        return Collections.enumeration(ClassPath.urls(name, this == PROGRAM ? Integer.MAX_VALUE : 0));
    }

    /** Overrides the method of {@code ClassLoaderPatch}, which needs URLs. The library's lists are among these. */
    public List<String> resourceTexts(String name) {
        return this == PROGRAM ? Resources.texts(name) : Collections.emptyList();
    }
}
