package java.lang.invoke;

import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.Set;

/** For programs that call it themselves. The packer makes classes of the lambdas that compilers write. */
public final class LambdaMetafactory {
    public static final int FLAG_SERIALIZABLE = 1;
    public static final int FLAG_MARKERS = 2;

    private LambdaMetafactory() {}

    public static CallSite metafactory(MethodHandles.Lookup caller, String name, MethodType factory, MethodType erased,
            MethodHandle body, MethodType instantiated) throws LambdaConversionException {
        return altMetafactory(caller, name, factory, erased, body, instantiated, 0);
    }

    /** Bridges need no attention, since every abstract method runs the body. */
    public static CallSite altMetafactory(MethodHandles.Lookup caller, String name, MethodType factory, Object... rest)
            throws LambdaConversionException {
        Class<?> type = factory.returnType();
        if (!caller.hasFullPrivilegeAccess()) {
            throw new LambdaConversionException("Invalid caller: " + caller.lookupClass().getName());
        }
        if (!type.isInterface()) {
            throw new LambdaConversionException(type.getName() + " is not an interface");
        }
        MethodHandle body = adapt((MethodHandle) rest[1],
                ((MethodType) rest[2]).insertParameterTypes(0, factory.parameterArray()));
        Class<?>[] interfaces = interfaces(type, rest);
        MethodHandle.Function make = captured ->
                new HandleProxy.Lambda(type, MethodHandles.insertArguments(body, 0, captured)).instance(interfaces);
        return new ConstantCallSite(factory.parameterCount() > 0
                ? new MethodHandle(factory, make)
                : MethodHandles.constant(type, new HandleProxy.Lambda(type, body).instance(interfaces)));
    }

    private static MethodHandle adapt(MethodHandle body, MethodType wanted) throws LambdaConversionException {
        try {
            return body.asFixedArity().asType(wanted);
        } catch (WrongMethodTypeException mismatch) {
            throw new LambdaConversionException(mismatch.getMessage());
        }
    }

    /** After the types and the body come the flags, and then the count of markers and each of them. */
    private static Class<?>[] interfaces(Class<?> type, Object[] rest) {
        Set<Class<?>> interfaces = new LinkedHashSet<>();
        interfaces.add(type);
        int flags = (Integer) rest[3];
        for (int i = 0; (flags & FLAG_MARKERS) != 0 && i < (Integer) rest[4]; i++) {
            interfaces.add((Class<?>) rest[5 + i]);
        }
        if ((flags & FLAG_SERIALIZABLE) != 0) {
            interfaces.add(Serializable.class);
        }
        return interfaces.toArray(new Class<?>[0]);
    }
}
