package jdk.internal.loader;

import fulmar.Modules;
import fulmar.PackedLoader;
import fulmar.Resources;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.io.InputStream;
import java.net.URL;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jdk.internal.access.SharedSecrets;

/** The library's resources are packed with the program's, and its natives are in the VM. */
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
    public static Class<?> loadClassOrNull(String name) {
        return SharedSecrets.getJavaLangAccess().findBootstrapClassOrNull(name);
    }

    @Substitute
    public static URL findResource(String name) {
        return null;
    }

    @Substitute
    public static Enumeration<URL> findResources(String name) {
        return Collections.emptyEnumeration();
    }

    @Substitute
    public static InputStream findResourceAsStream(String module, String name) {
        return Resources.open(name);
    }

    @Substitute
    public static Package definePackage(Class<?> type) {
        return getDefinedPackage(type.getPackageName());
    }

    @Substitute
    public static Package getDefinedPackage(String name) {
        String module = Modules.ofPackage(name);
        return module == null ? null : PackagePatch.ofLibrary(name, module);
    }

    @Substitute
    public static Stream<Package> packages() {
        return Arrays.stream(PackedLoader.PLATFORM.getDefinedPackages());
    }
}
