package java.io;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Mirror;
import java.lang.reflect.Constructor;
import java.security.ProtectionDomain;

@Patch(ObjectStreamClass.class)
final class ObjectStreamClassPatch {
    @Substitute
    private static boolean hasStaticInitializer(Class<?> type) {
        return Mirror.find(type, "<clinit>", "()") != 0;
    }

    @Substitute
    private ProtectionDomain[] getProtectionDomains(Constructor<?> constructor, Class<?> type) {
        return null;
    }
}
