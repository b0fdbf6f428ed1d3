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
        MethodHandle typed = name.equals("invokeExact") ? Conversions.exactly(handle, site) : handle.asType(site);
        return FunctionHandle.call(typed, arguments);
    }

    public static Object call(VarHandle handle, String mode, String descriptor, Object[] arguments) throws Throwable {
        VarHandle.AccessMode access = VarHandle.AccessMode.valueFromMethodName(mode);
        return ((VariableHandle) handle).access(access, typeOf(descriptor), false, arguments);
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
