package java.util;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(HashMap.class)
final class HashMapPatch {
    /** The packer has read the generic signatures, which would otherwise be linked with their parser. */
    @Substitute
    static Class<?> comparableClassFor(Object key) {
        return key instanceof String || key instanceof Comparable && ClassPatch.of(key.getClass()).isSelfComparable()
                ? key.getClass()
                : null;
    }
}
