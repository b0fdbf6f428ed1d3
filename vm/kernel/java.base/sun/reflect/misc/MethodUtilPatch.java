package sun.reflect.misc;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** The JDK calls through a class that it defines, to shed its privileges. */
@Patch(value = MethodUtil.class, replacesInitializer = true)
final class MethodUtilPatch {
    @Substitute
    public static Object invoke(Method method, Object receiver, Object[] arguments) throws ReflectiveOperationException {
        String owner = method.getDeclaringClass().getName();
        if (owner.equals("java.security.AccessController") || owner.equals("java.lang.reflect.Method")
                || owner.startsWith("java.lang.invoke.")) {
            throw new InvocationTargetException(new UnsupportedOperationException("invocation not supported"));
        }
        return method.invoke(receiver, arguments);
    }
}
