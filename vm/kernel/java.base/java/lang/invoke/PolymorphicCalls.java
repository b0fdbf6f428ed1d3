package java.lang.invoke;

import fulmar.reflect.Types;
import java.util.concurrent.ConcurrentHashMap;

/** What a call of a signature-polymorphic method becomes: its name, its descriptor and its boxed arguments. */
public final class PolymorphicCalls {
    private static final ConcurrentHashMap<String, MethodType> TYPES = new ConcurrentHashMap<>();

    private PolymorphicCalls() {}

    public static Object call(MethodHandle handle, String name, String descriptor, Object[] arguments)
            throws Throwable {
        MethodType site = typeOf(descriptor);
        return (name.equals("invokeExact") ? exactly(handle, site) : handle.asType(site)).function.apply(arguments);
    }

    public static Object call(VarHandle handle, String mode, String descriptor, Object[] arguments) throws Throwable {
        return handle.accessor(mode).asType(typeOf(descriptor)).function.apply(arguments);
    }

    static MethodHandle exactly(MethodHandle handle, MethodType site) {
        if (handle.type != site) {
            throw new WrongMethodTypeException("expected " + handle.type + " but found " + site);
        }
        return handle;
    }

    private static MethodType typeOf(String descriptor) {
        MethodType type = TYPES.get(descriptor);
        if (type == null) {
            type = MethodType.methodType(Types.result(descriptor), Types.parameters(descriptor));
            TYPES.put(descriptor, type);
        }
        return type;
    }
}
