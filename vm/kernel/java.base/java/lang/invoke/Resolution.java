package java.lang.invoke;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Finds a member by its name and type, as section 5.4.3 of the JVM specification says. Access is not checked. */
final class Resolution {
    private Resolution() {}

    /** Returns null if there is none. */
    static Member find(MemberName wanted) {
        Class<?> owner = wanted.getDeclaringClass();
        if (wanted.isField()) {
            return field(owner, wanted.getName(), wanted.getFieldType());
        }
        MethodType type = wanted.getMethodType();
        return wanted.isConstructor() ? constructor(owner, type) : method(owner, wanted.getName(), type);
    }

    private static Field field(Class<?> owner, String name, Class<?> type) {
        for (Field field : owner.getDeclaredFields()) {
            if (field.getName().equals(name) && field.getType() == type) {
                return field;
            }
        }
        for (Class<?> implemented : owner.getInterfaces()) {
            Field field = field(implemented, name, type);
            if (field != null) {
                return field;
            }
        }
        return owner.getSuperclass() == null ? null : field(owner.getSuperclass(), name, type);
    }

    private static Constructor<?> constructor(Class<?> owner, MethodType type) {
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            if (type.returnType() == void.class && Arrays.equals(constructor.getParameterTypes(), type.ptypes())) {
                return constructor;
            }
        }
        return null;
    }

    private static Method method(Class<?> owner, String name, MethodType type) {
        for (Class<?> next = owner; next != null; next = next.isInterface() ? Object.class : next.getSuperclass()) {
            Method method = among(next.getDeclaredMethods(), name, type);
            // An interface has only the public methods of Object.
            if (method != null && (next == owner || !owner.isInterface() || Modifier.isPublic(method.getModifiers()))) {
                return method;
            }
        }
        return among(owner.getMethods(), name, type);
    }

    private static Method among(Method[] methods, String name, MethodType type) {
        for (Method method : methods) {
            if (method.getName().equals(name) && method.getReturnType() == type.returnType()
                    && Arrays.equals(method.getParameterTypes(), type.ptypes())) {
                return method;
            }
        }
        return null;
    }
}
