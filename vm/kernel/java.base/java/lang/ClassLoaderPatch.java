package java.lang;

import fulmar.Modules;
import fulmar.PackedClasses;
import fulmar.PackedLoader;
import fulmar.Resources;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A program's own loaders can delegate and find resources, but cannot define classes. */
@Patch(value = ClassLoader.class, replacesInitializer = true)
final class ClassLoaderPatch {
    @Alias private ClassLoader parent;
    @Alias private String name;
    @Alias private Module unnamedModule;
    @Alias private Object assertionLock;
    @Alias private ConcurrentHashMap<String, NamedPackage> packages;
    @Alias private Map<String, Boolean> packageAssertionStatus;
    @Alias private Map<String, Boolean> classAssertionStatus;

    @Substitute
    private ClassLoaderPatch(Void checked, String name, ClassLoader parent) {
        this.name = name;
        this.parent = parent;
        boolean isProgramLoader = (Object) this instanceof PackedLoader && parent != null;
        unnamedModule = isProgramLoader ? Module.named(null) : new Module((ClassLoader) (Object) this);
        assertionLock = this;
        packages = new ConcurrentHashMap<>();
    }

    @Substitute
    public static ClassLoader getSystemClassLoader() {
        return PackedLoader.PROGRAM;
    }

    @Substitute
    static ClassLoader getBuiltinPlatformClassLoader() {
        return PackedLoader.PLATFORM;
    }

    @Substitute
    public static InputStream getSystemResourceAsStream(String name) {
        return Resources.open(name);
    }

    @Substitute
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        try {
            return (parent == null ? PackedLoader.PLATFORM : parent).loadClass(name, false);
        } catch (ClassNotFoundException notInParent) {
            return ((ClassLoader) (Object) this).findClass(name);
        }
    }

    @Substitute
    private static Class<?> findBootstrapClass(String name) {
        Class<?> found = PackedClasses.find(name);
        return found != null && Modules.isLibrary(found) ? found : null;
    }

    @Substitute
    private Class<?> findLoadedClass0(String name) {
        return (Object) this == PackedLoader.PROGRAM ? PackedClasses.find(name) : null;
    }

    @Substitute
    protected static boolean registerAsParallelCapable() {
        return true;
    }

    @Substitute
    public boolean isRegisteredAsParallelCapable() {
        return true;
    }

    @Substitute
    private void initializeJavaAssertionMaps() {
        classAssertionStatus = new HashMap<>();
        packageAssertionStatus = new HashMap<>();
    }
}
