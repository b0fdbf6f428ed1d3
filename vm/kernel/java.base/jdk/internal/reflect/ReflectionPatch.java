package jdk.internal.reflect;

import fulmar.Backtrace;
import fulmar.Vm;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Metadata;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

@Patch(value = Reflection.class, replacesInitializer = true)
final class ReflectionPatch {
    @Substitute
    public static Class<?> getCallerClass() {
        return Backtrace.callerClass();
    }

    @Substitute
    public static int getClassAccessFlags(Class<?> type) {
        return Vm.classFlags(type);
    }

    @Substitute
    public static boolean areNestMates(Class<?> one, Class<?> other) {
        return nestOf(one).equals(nestOf(other));
    }

    /** By name, since the host need not be packed. */
    private static String nestOf(Class<?> type) {
        String host = Metadata.text(Metadata.of(type, Metadata.NEST_HOST));
        return host == null ? type.getName() : host.substring(1, host.length() - 1).replace('/', '.');
    }

    /** No caller-sensitive method has a reflective variant that matters without a security manager. */
    @Substitute
    public static boolean isCallerSensitive(Method method) {
        return false;
    }

    @Substitute
    public static Field[] filterFields(Class<?> type, Field[] fields) {
        boolean isConcealed = type == ClassLoader.class || type == Module.class
                || type.getName().startsWith("java.lang.reflect.") && AccessibleObject.class.isAssignableFrom(type);
        return isConcealed ? new Field[0] : fields;
    }

    @Substitute
    public static Method[] filterMethods(Class<?> type, Method[] methods) {
        return methods;
    }
}
