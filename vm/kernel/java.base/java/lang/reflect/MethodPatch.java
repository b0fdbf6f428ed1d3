package java.lang.reflect;

import fulmar.link.Alias;
import fulmar.link.Patch;

@Patch(Method.class)
public final class MethodPatch {
    @Alias public int slot;
    @Alias public Class<?>[] parameterTypes;

    @Alias
    private MethodPatch(Class<?> owner, String name, Class<?>[] parameters, Class<?> result, Class<?>[] exceptions,
            int modifiers, int slot, String signature, byte[] annotations, byte[] parameterAnnotations,
            byte[] defaultValue) {}

    public static Method make(Class<?> owner, String name, Class<?>[] parameters, Class<?> result,
            Class<?>[] exceptions, int modifiers, int slot, String signature, byte[] annotations,
            byte[] parameterAnnotations, byte[] defaultValue) {
        return (Method) (Object) new MethodPatch(owner, name, parameters, result, exceptions, modifiers, slot,
                signature, annotations, parameterAnnotations, defaultValue);
    }

    public static MethodPatch of(Method method) {
        return (MethodPatch) (Object) method;
    }
}
