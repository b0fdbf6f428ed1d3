package jdk.internal.reflect;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.link.Transparent;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;

/** The JDK's accessors stay, since stack traces show them. */
@Patch(NativeMethodAccessorImpl.class)
final class NativeMethodAccessorImplPatch {
    @Patch(DelegatingMethodAccessorImpl.class)
    static final class Delegating {
        @Alias
        @Transparent
        public native Object invoke(Object receiver, Object[] arguments);
    }

    @Alias
    @Transparent
    public native Object invoke(Object receiver, Object[] arguments);

    @Substitute
    @Transparent
    private static Object invoke0(Method method, Object receiver, Object[] arguments) throws InvocationTargetException {
        return MethodPatch.of(method).call().invoke(receiver, arguments);
    }
}
