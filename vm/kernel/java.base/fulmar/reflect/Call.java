package fulmar.reflect;

import fulmar.Vm;
import java.lang.reflect.Constructor;
import java.lang.reflect.ConstructorPatch;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;

/** One reflective call, with its arguments checked and unboxed. */
public final class Call {
    private final Object[] references;
    private final long[] primitives;

    /** If {@code first} is 1, there is room for a receiver. */
    public Call(Class<?>[] parameters, Object[] arguments, int first) {
        if ((arguments == null ? 0 : arguments.length) != parameters.length) {
            throw new IllegalArgumentException("wrong number of arguments");
        }
        references = new Object[first + parameters.length];
        primitives = new long[references.length + 1];
        for (int i = 0; i < parameters.length; i++) {
            Object argument = arguments[i];
            if (parameters[i].isPrimitive()) {
                primitives[first + i] = Primitives.checkedBits(argument, Primitives.letter(parameters[i]));
            } else if (argument == null || parameters[i].isInstance(argument)) {
                references[first + i] = argument;
            } else {
                throw new IllegalArgumentException("argument type mismatch");
            }
        }
    }

    /** As {@link Method#invoke} does once access has been checked. */
    public static Object invoke(Method method, Object receiver, Object[] arguments) throws InvocationTargetException {
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        Vm.initialize(method.getDeclaringClass());
        if (!isStatic && !method.getDeclaringClass().isAssignableFrom(receiver.getClass())) {
            throw new IllegalArgumentException("object is not an instance of declaring class");
        }
        MethodPatch patch = MethodPatch.of(method);
        Call call = new Call(patch.parameterTypes, arguments, isStatic ? 0 : 1);
        try {
            return call.run(patch.slot, !isStatic, isStatic ? null : receiver, method.getReturnType());
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    /** Makes a {@code type} with a constructor that may be a superclass's. */
    public static Object construct(Class<?> type, Constructor<?> constructor, Object[] arguments)
            throws InstantiationException, InvocationTargetException {
        Omissions.requireInstances(type);
        Vm.initialize(type);
        ConstructorPatch patch = ConstructorPatch.of(constructor);
        Call call = new Call(patch.parameterTypes, arguments, 1);
        Object made = Unsafe.getUnsafe().allocateInstance(type);
        try {
            call.run(patch.slot, false, made, void.class);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
        return made;
    }

    /** Returns the boxed result. What the method throws is not wrapped. */
    public Object run(int method, boolean dispatch, Object receiver, Class<?> result) {
        if (receiver != null) {
            references[0] = receiver;
        }
        Object reference = Mirror.invoke(method, dispatch, references, primitives);
        return result.isPrimitive() ? Primitives.box(Primitives.letter(result), primitives[0]) : reference;
    }
}
