package java.util;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(HashMap.class)
final class HashMapPatch {
    @Substitute
    static Class<?> comparableClassFor(Object key) {
        return key instanceof Comparable ? ClassPatch.selfComparableClassOf(key) : null;
    }
}
