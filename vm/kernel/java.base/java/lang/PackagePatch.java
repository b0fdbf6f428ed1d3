package java.lang;

import fulmar.MainManifest;
import fulmar.PackedClasses;
import fulmar.PackedLoader;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Package.class)
public final class PackagePatch {
    @Patch(name = "java.lang.Package$VersionInfo")
    static final class Versions {
        @Alias
        String specTitle;
        @Alias
        String specVersion;
        @Alias
        String specVendor;
        @Alias
        String implTitle;
        @Alias
        String implVersion;
        @Alias
        String implVendor;
    }

    @Alias
    private Versions versionInfo;

    public static Package ofLibrary(String name, String module) {
        return PackedLoader.PLATFORM.definePackage(name, Module.named(module));
    }

    @Substitute
    private Class<?> getPackageInfo() {
        Class<?> info = PackedClasses.find(((Package) (Object) this).getName() + ".package-info");
        return info == null ? Object.class : info;
    }

    @Substitute
    public String getSpecificationTitle() {
        return orFromManifest(versionInfo.specTitle, "Specification-Title");
    }

    @Substitute
    public String getSpecificationVersion() {
        return orFromManifest(versionInfo.specVersion, "Specification-Version");
    }

    @Substitute
    public String getSpecificationVendor() {
        return orFromManifest(versionInfo.specVendor, "Specification-Vendor");
    }

    @Substitute
    public String getImplementationTitle() {
        return orFromManifest(versionInfo.implTitle, "Implementation-Title");
    }

    @Substitute
    public String getImplementationVersion() {
        return orFromManifest(versionInfo.implVersion, "Implementation-Version");
    }

    @Substitute
    public String getImplementationVendor() {
        return orFromManifest(versionInfo.implVendor, "Implementation-Vendor");
    }

    /** Only a package that a program's own loader defines is given any of these. */
    private String orFromManifest(String given, String attribute) {
        return given == null ? MainManifest.attribute(((Package) (Object) this).getName(), attribute) : given;
    }
}
