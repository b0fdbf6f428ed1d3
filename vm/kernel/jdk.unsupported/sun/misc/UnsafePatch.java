package sun.misc;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Omissions;

@Patch(Unsafe.class)
final class UnsafePatch {
    @Substitute
    public Object allocateInstance(Class<?> type) throws InstantiationException {
        Omissions.requireInstances(type);
        return jdk.internal.misc.Unsafe.getUnsafe().allocateInstance(type);
    }
}
