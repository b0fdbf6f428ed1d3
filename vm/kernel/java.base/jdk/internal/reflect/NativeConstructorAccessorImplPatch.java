package jdk.internal.reflect;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.link.Transparent;
import java.lang.reflect.Constructor;
import java.lang.reflect.ConstructorPatch;
import java.lang.reflect.InvocationTargetException;

/** The JDK's accessors stay, since stack traces show them. */
@Patch(NativeConstructorAccessorImpl.class)
final class NativeConstructorAccessorImplPatch {
    @Patch(DelegatingConstructorAccessorImpl.class)
    static final class Delegating {
        @Alias
        @Transparent
        public native Object newInstance(Object[] arguments);
    }

    @Alias
    @Transparent
    public native Object newInstance(Object[] arguments);

    @Substitute
    @Transparent
    private static Object newInstance0(Constructor<?> constructor, Object[] arguments)
            throws InstantiationException, InvocationTargetException {
        return ConstructorPatch.of(constructor).construction().newInstance(arguments);
    }
}
