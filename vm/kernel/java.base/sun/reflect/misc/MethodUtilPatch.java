package sun.reflect.misc;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.lang.reflect.Method;

/** The JDK calls through a class that it defines, to shed privileges that only a security manager knows. */
@Patch(value = MethodUtil.class, replacesInitializer = true)
final class MethodUtilPatch {
    @Substitute
    public static Object invoke(Method method, Object receiver, Object[] arguments) throws ReflectiveOperationException {
        return method.invoke(receiver, arguments);
    }
}
