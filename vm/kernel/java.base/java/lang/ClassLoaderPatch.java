package java.lang;

import fulmar.Modules;
import fulmar.PackedClasses;
import fulmar.PackedLoader;
import fulmar.Resources;
import fulmar.SystemProperties;
import fulmar.link.Alias;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.io.InputStream;
import java.net.URL;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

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
    @Alias
    private boolean defaultAssertionStatus;

    /** The program's loader, or null until something needs it. */
    private static ClassLoaderPatch program;

    @Substitute
    private ClassLoaderPatch(Void checked, String name, ClassLoader parent) {
        this.name = name;
        this.parent = parent;
        boolean isProgramLoader = (Object) this instanceof PackedLoader && parent != null;
        unnamedModule = isProgramLoader ? Module.named(null) : new Module((ClassLoader) (Object) this);
        assertionLock = this;
        if (isProgramLoader) {
            program = this;
        }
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
        defaultAssertionStatus = hasAssertionOption();
    }

    /** Whether a class of the program has assertions: as its loader has been told, or else as the VM was. */
    static boolean enablesAssertions(Class<?> type) {
        ClassLoaderPatch loader = program;
        return loader == null || loader.classAssertionStatus == null
                ? hasAssertionOption()
                : ((ClassLoader) (Object) loader).desiredAssertionStatus(type.getName());
    }

    private static boolean hasAssertionOption() {
        return SystemProperties.option("fulmar.assertions") != null;
    }

    /** Every program with threads has a loader, and few need its table of packages. */
    private synchronized void makePackages() {
        if (packages == null) {
            packages = new ConcurrentHashMap<>();
        }
    }

    @Original("definePackage")
    private native Package addPackage(String name, Module module);

    @Substitute
    Package definePackage(String name, Module module) {
        makePackages();
        return addPackage(name, module);
    }

    @Original("definePackage")
    private native Package addPackage(String name, String specTitle, String specVersion, String specVendor,
            String title, String version, String vendor, URL sealBase);

    @Substitute
    protected Package definePackage(String name, String specTitle, String specVersion, String specVendor,
            String title, String version, String vendor, URL sealBase) {
        makePackages();
        return addPackage(name, specTitle, specVersion, specVendor, title, version, vendor, sealBase);
    }

    @Substitute
    public Package getDefinedPackage(String name) {
        makePackages();
        NamedPackage found = packages.get(name);
        return found == null ? null : definePackage(name, found.module());
    }

    @Substitute
    public Package[] getDefinedPackages() {
        makePackages();
        return packages.values().toArray(new Package[0]);
    }

    @Substitute
    Stream<Package> packages() {
        return Arrays.stream(getDefinedPackages());
    }
}
