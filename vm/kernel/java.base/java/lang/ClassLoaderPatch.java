package java.lang;

import fulmar.Modules;
import fulmar.PackedClasses;
import fulmar.PackedLoader;
import fulmar.SystemProperties;
import fulmar.classpath.Packages;
import fulmar.link.Alias;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Struct;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A program's own loaders can delegate and find resources, but cannot define classes. */
@Patch(value = ClassLoader.class, replacesInitializer = true)
public final class ClassLoaderPatch {
    @Alias private ClassLoader parent;
    @Alias private String name;
    @Alias private Module unnamedModule;
    @Alias private Object assertionLock;
    @Alias private ConcurrentHashMap<String, Object> parallelLockMap;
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
        return PackedLoader.PROGRAM.getResourceAsStream(name);
    }

    /** Each resource of this name, as UTF-8. */
    public List<String> resourceTexts(String name) throws IOException {
        ArrayList<String> texts = new ArrayList<>();
        for (URL url : Collections.list(((ClassLoader) (Object) this).getResources(name))) {
            try (InputStream stream = url.openStream()) {
                texts.add(Struct.decode(stream.readAllBytes()));
            }
        }
        return texts;
    }

    @Substitute
    private static Class<?> findBootstrapClass(String name) {
        Class<?> found = PackedClasses.find(name);
        return found != null && Modules.isLibrary(found) ? found : null;
    }

    @Substitute
    private Class<?> findLoadedClass0(String name) {
        return this == program ? PackedClasses.find(name) : null;
    }

    @Original("isRegisteredAsParallelCapable")
    private native boolean hasRegistered();

    @Substitute
    public boolean isRegisteredAsParallelCapable() {
        return (Object) this instanceof PackedLoader || hasRegistered();
    }

    @Original("getClassLoadingLock")
    private native Object lockFor(String className);

    /** The table of locks waits until now, so that a program without loaders of its own links none of it. */
    @Substitute
    protected Object getClassLoadingLock(String className) {
        synchronized (unnamedModule) {
            if (parallelLockMap == null && isRegisteredAsParallelCapable()) {
                parallelLockMap = new ConcurrentHashMap<>();
            }
        }
        return lockFor(className);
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
        return this == program ? programPackage(name) : addPackage(name, module);
    }

    private synchronized Package programPackage(String name) {
        if (packages.get(name) instanceof Package known) {
            return known;
        }
        String[] said = Packages.attributes(name);
        return said == null
                ? addPackage(name, unnamedModule)
                : addPackage(name, said[0], said[1], said[2], said[3], said[4], said[5], null);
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

    /** The program's packages count as defined whether or not a class of theirs has been loaded. */
    @Substitute
    public Package getDefinedPackage(String name) {
        Objects.requireNonNull(name, "name cannot be null");
        makePackages();
        if (this == program && Packages.attributes(name) != null) {
            return programPackage(name);
        }
        NamedPackage found = packages.get(name);
        return found == null ? null : definePackage(name, found.module());
    }

    @Substitute
    public Package[] getDefinedPackages() {
        makePackages();
        for (String name : this == program ? Packages.names() : Collections.<String>emptyList()) {
            programPackage(name);
        }
        return packages.values().toArray(new Package[0]);
    }

    @Substitute
    Stream<Package> packages() {
        return Arrays.stream(getDefinedPackages());
    }
}
