package java.lang.reflect;

import fulmar.link.Patch;
import jdk.internal.access.JavaLangReflectAccess;

@Patch(ReflectAccess.class)
public final class ReflectAccessPatch {
    public static JavaLangReflectAccess make() {
        return new ReflectAccess();
    }
}
