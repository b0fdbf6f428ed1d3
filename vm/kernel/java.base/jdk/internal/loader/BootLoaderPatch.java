package jdk.internal.loader;

import fulmar.Modules;
import fulmar.PackedLoader;
import fulmar.classpath.LibraryResources;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jdk.internal.access.SharedSecrets;

/** Of the library's resources, a loader finds only the class files. Its natives are in the VM. */
@Patch(value = BootLoader.class, replacesInitializer = true)
final class BootLoaderPatch {
    @Substitute
    public static Module getUnnamedModule() {
        return PackedLoader.PLATFORM.getUnnamedModule();
    }

    @Substitute
    public static ConcurrentHashMap<?, ?> getClassLoaderValueMap() {
        return SharedSecrets.getJavaLangAccess().createOrGetClassLoaderValueMap(PackedLoader.PLATFORM);
    }

    @Substitute
    public static void loadLibrary(String name) {}

    @Substitute
    public static URL findResource(String name) {
        return LibraryResources.classFileUrl(name);
    }

    @Substitute
    public static Enumeration<URL> findResources(String name) {
        URL url = findResource(name);
        return url == null ? Collections.emptyEnumeration() : Collections.enumeration(Collections.singleton(url));
    }

    @Substitute
    public static Package definePackage(Class<?> type) {
        return getDefinedPackage(type.getPackageName());
    }

    @Substitute
    public static Package getDefinedPackage(String name) {
        String module = Modules.ofPackage(name);
        if (module != null && !LibraryPackages.DEFINED.containsKey(name)) {
            LibraryPackages.DEFINED.putIfAbsent(name, PackagePatch.ofLibrary(name, module));
        }
        return LibraryPackages.DEFINED.get(name);
    }

    @Substitute
    public static Stream<Package> packages() {
        return LibraryPackages.DEFINED.values().stream();
    }
}
