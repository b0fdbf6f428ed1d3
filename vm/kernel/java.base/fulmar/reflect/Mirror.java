package fulmar.reflect;

import fulmar.Vm;
import fulmar.invoke.Value;
import fulmar.link.Transparent;
import jdk.internal.misc.Unsafe;

/** The VM's view of a class's members, which are in the order of their dex indices. */
public final class Mirror {
    private Mirror() {}

    /** The class's method at this position, constructors included, or 0 past the last. */
    public static native int method(Class<?> type, int position);

    public static native String methodDescriptor(int method);

    /** The name of the class's field at this position, or null past the last. */
    public static native String fieldName(Class<?> type, int position);

    public static native String fieldDescriptor(Class<?> type, int position);

    public static native int fieldFlags(Class<?> type, int position);

    /** The method that a virtual call of {@code method} runs on this receiver, which is an instance of its class. */
    public static native int select(int method, Object receiver);

    /**
     * Calls exactly this method, having initialised its class if it is static. The VM puts the method's frame in place
     * of the native's, so the call is as any other. Only that a receiver is not null is checked: the caller answers for
     * the arguments' types, and for choosing among these six by the result's.
     */
    @Transparent public static native void callVoid(int method, Value arguments);

    @Transparent public static native Object callObject(int method, Value arguments);

    /** For the narrower types too. */
    @Transparent public static native int callInt(int method, Value arguments);

    @Transparent public static native long callLong(int method, Value arguments);

    @Transparent public static native float callFloat(int method, Value arguments);

    @Transparent public static native double callDouble(int method, Value arguments);

    /**
     * Makes a class that has no members, implements {@code interfaces}, and takes the place of
     * {@code base}: it has its methods and its superclass. It cannot be found by name.
     */
    public static native Class<?> derive(Class<?> base, String descriptor, Class<?>[] interfaces);

    /** Calls the constructor without parameters, whatever its access. Returns null if there is none. */
    public static Object construct(Class<?> type) throws InstantiationException {
        return construct(type, "()", null);
    }

    /** The same for the constructor whose descriptor starts so, which takes {@code argument} or nothing. */
    public static Object construct(Class<?> type, String descriptor, Object argument) throws InstantiationException {
        int constructor = find(type, "<init>", descriptor);
        if (constructor == 0) {
            return null;
        }
        Object made = Unsafe.getUnsafe().allocateInstance(type);
        callVoid(constructor, new Value(made, 0, new Value(argument, 0, null)));
        return made;
    }

    /** The first method of this name whose descriptor starts so, or 0. */
    public static int find(Class<?> type, String name, String descriptor) {
        for (int position = 0, method; (method = method(type, position)) != 0; position++) {
            if (Vm.methodName(method).equals(name) && methodDescriptor(method).startsWith(descriptor)) {
                return method;
            }
        }
        return 0;
    }
}
