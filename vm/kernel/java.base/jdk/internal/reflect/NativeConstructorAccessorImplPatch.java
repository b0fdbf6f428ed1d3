package jdk.internal.reflect;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Call;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

@Patch(NativeConstructorAccessorImpl.class)
final class NativeConstructorAccessorImplPatch {
    @Substitute
    private static Object newInstance0(Constructor<?> constructor, Object[] arguments)
            throws InstantiationException, InvocationTargetException {
        return Call.construct(constructor.getDeclaringClass(), constructor, arguments);
    }
}
