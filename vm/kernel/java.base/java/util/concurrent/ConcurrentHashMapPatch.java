package java.util.concurrent;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(ConcurrentHashMap.class)
final class ConcurrentHashMapPatch {
    @Substitute
    static Class<?> comparableClassFor(Object key) {
        return key instanceof Comparable ? ClassPatch.selfComparableClassOf(key) : null;
    }
}
