package fulmar.reflect;

import fulmar.Vm;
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

    /**
     * Calls a method, or if {@code dispatch} the receiver's override of it. Nothing is checked.
     *
     * <p>Argument {@code i}, counting a receiver, is {@code references[i]} or the bits in
     * {@code primitives[i]}. A primitive result is left in {@code primitives[0]}, which must exist.
     */
    public static native Object invoke(int method, boolean dispatch, Object[] references, long[] primitives);

    /**
     * Makes a class that has no members, implements {@code interfaces}, and takes the place of
     * {@code base}: it has its methods and its superclass. It cannot be found by name.
     */
    public static native Class<?> derive(Class<?> base, String descriptor, Class<?>[] interfaces);

    /** Calls the constructor whose descriptor starts so, whatever its access. Returns null if there is none. */
    public static Object construct(Class<?> type, String descriptor, Object... arguments) throws InstantiationException {
        int constructor = find(type, "<init>", descriptor);
        if (constructor == 0) {
            return null;
        }
        Object[] references = new Object[1 + arguments.length];
        references[0] = Unsafe.getUnsafe().allocateInstance(type);
        System.arraycopy(arguments, 0, references, 1, arguments.length);
        invoke(constructor, false, references, new long[references.length]);
        return references[0];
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
