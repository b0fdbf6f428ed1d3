package java.lang;

import fulmar.PackedClasses;
import fulmar.classpath.Packages;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.net.URL;

@Patch(Package.class)
public final class PackagePatch {
    @Patch(name = "java.lang.Package$VersionInfo")
    static final class Versions {
        @Alias URL sealBase;
    }

    @Alias private Versions versionInfo;

    public static Package ofLibrary(String name, String module) {
        return NamedPackage.toPackage(name, Module.named(module));
    }

    private Package self() {
        return (Package) (Object) this;
    }

    @Substitute
    private Class<?> getPackageInfo() {
        Class<?> info = PackedClasses.find(self().getName() + ".package-info");
        return info == null || info.getModule() != self().module() ? Object.class : info;
    }

    /** The program's packages are defined without the URL that they are sealed to, which would link much. */
    @Substitute
    public boolean isSealed() {
        return isInProgram()
                ? Packages.isSealed(self().getName())
                : self().module().isNamed() || versionInfo.sealBase != null;
    }

    @Substitute
    public boolean isSealed(URL url) {
        if (self().module().isNamed()) {
            return url.toString().equals("jrt:/" + self().module().getName());
        }
        return url.equals(isInProgram() && isSealed() ? Packages.sealBase(self().getName()) : versionInfo.sealBase);
    }

    private boolean isInProgram() {
        return self().module() == Module.named(null);
    }
}
