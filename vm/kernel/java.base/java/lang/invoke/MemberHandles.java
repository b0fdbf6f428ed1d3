package java.lang.invoke;

import fulmar.Vm;
import fulmar.reflect.Call;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** Finds members as the VM resolves them, and makes their handles. Access is {@code Lookup}'s to check. */
final class MemberHandles {
    private MemberHandles() {}

    static Method findMethod(Class<?> owner, String name, MethodType type) throws NoSuchMethodException {
        for (Class<?> next = owner; next != null; next = next.isInterface() ? Object.class : next.getSuperclass()) {
            Method method = among(next.getDeclaredMethods(), name, type);
            if (method != null) {
                return method;
            }
        }
        Method method = among(owner.getMethods(), name, type);
        if (method == null) {
            throw new NoSuchMethodException("no such method: " + owner.getName() + "." + name + type);
        }
        return method;
    }

    static Method among(Method[] methods, String name, MethodType type) {
        for (Method method : methods) {
            if (method.getName().equals(name) && typeOf(method) == type) {
                return method;
            }
        }
        return null;
    }

    static Constructor<?> findConstructor(Class<?> owner, MethodType type) throws NoSuchMethodException {
        if (type.returnType() != void.class) {
            throw new NoSuchMethodException("no such constructor: " + owner.getName() + ".<init>" + type);
        }
        return owner.getDeclaredConstructor(type.parameterArray());
    }

    static Field findField(Class<?> owner, String name, Class<?> type) throws NoSuchFieldException {
        for (Class<?> ancestor = owner; ancestor != null; ancestor = ancestor.getSuperclass()) {
            for (Field field : ancestor.getDeclaredFields()) {
                if (field.getName().equals(name) && field.getType() == type) {
                    return field;
                }
            }
        }
        Field field = owner.getField(name);
        if (field.getType() != type) {
            throw new NoSuchFieldException("no such field: " + owner.getName() + "." + name + "/" + type.getName());
        }
        return field;
    }

    static MethodType typeOf(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    }

    static MethodHandle of(Method method, Class<?> receiver, boolean dispatch) {
        int slot = MethodPatch.of(method).slot;
        Class<?>[] parameters = method.getParameterTypes();
        Class<?> result = method.getReturnType();
        MethodHandle handle = Modifier.isStatic(method.getModifiers())
                ? new MethodHandle(typeOf(method), arguments -> {
                    Vm.initialize(method.getDeclaringClass());
                    return new Call(parameters, arguments, 0).run(slot, false, null, result);
                })
                : new MethodHandle(typeOf(method).insertParameterTypes(0, receiver), arguments -> {
                    Call call = new Call(parameters, MethodHandle.splice(arguments, 0, 1), 1);
                    return call.run(slot, dispatch, Objects.requireNonNull(arguments[0]), result);
                });
        return handle.withVarargs(method.isVarArgs());
    }

    static MethodHandle of(Constructor<?> constructor) {
        Class<?> owner = constructor.getDeclaringClass();
        return new MethodHandle(MethodType.methodType(owner, constructor.getParameterTypes()), arguments -> {
            try {
                return Call.construct(owner, constructor, arguments);
            } catch (InvocationTargetException wrapped) {
                throw wrapped.getCause();
            }
        }).withVarargs(constructor.isVarArgs());
    }
}
