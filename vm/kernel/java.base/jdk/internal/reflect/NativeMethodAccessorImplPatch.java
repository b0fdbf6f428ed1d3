package jdk.internal.reflect;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Call;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

@Patch(NativeMethodAccessorImpl.class)
final class NativeMethodAccessorImplPatch {
    @Substitute
    private static Object invoke0(Method method, Object receiver, Object[] arguments) throws InvocationTargetException {
        return Call.invoke(method, receiver, arguments);
    }
}
