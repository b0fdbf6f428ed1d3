package java.lang;

import fulmar.PackedClasses;
import fulmar.PackedLoader;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Package.class)
public final class PackagePatch {
    public static Package ofLibrary(String name, String module) {
        return PackedLoader.PLATFORM.definePackage(name, Module.named(module));
    }

    @Substitute
    private Class<?> getPackageInfo() {
        Class<?> info = PackedClasses.find(((Package) (Object) this).getName() + ".package-info");
        return info == null ? Object.class : info;
    }
}
