package java.util.concurrent;

import fulmar.PackedClasses;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Mirror;

@Patch(ForkJoinPool.class)
final class ForkJoinPoolPatch {
    /** Links no reflection. */
    @Substitute
    private static Object newInstanceFromSystemProperty(String property) throws ReflectiveOperationException {
        String name = System.getProperty(property);
        Class<?> type = name == null ? null : PackedClasses.find(name);
        return type == null ? null : Mirror.construct(type, "()");
    }
}
