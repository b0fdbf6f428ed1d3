package java.lang.invoke;

import static java.lang.invoke.FunctionHandle.call;
import static java.lang.invoke.FunctionHandle.splice;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

/**
 * The JDK checks the types of handles and the access to members. What it would then compile, the kernel interprets.
 * The packer turns calls of {@code invoke} and {@code invokeExact} into calls of {@link PolymorphicCalls}.
 */
@Patch(value = MethodHandle.class, replacesInitializer = true)
abstract class MethodHandlePatch {
    /** One that collects variable arguments, once it has done so. */
    @Patch(DelegatingMethodHandle.class)
    abstract static class Delegating {
        @Alias
        abstract MethodHandle getTarget();

        Object apply(Object[] arguments) throws Throwable {
            return call(getTarget(), arguments);
        }
    }

    /** Its settings are all for compiling. */
    @Patch(value = MethodHandleStatics.class, replacesInitializer = true)
    static final class Statics {
        @Alias static final Unsafe UNSAFE = Unsafe.getUnsafe();
    }

    @Alias private MethodType type;

    @Substitute
    MethodHandlePatch(MethodType type, LambdaForm form) {
        // The handle itself is an argument of a call.
        MethodType.checkSlotCount(type.parameterSlotCount() + 1);
        this.type = type;
    }

    /** As {@link FunctionHandle.Function#apply}. */
    abstract Object apply(Object[] arguments) throws Throwable;

    @Alias
    abstract MethodHandle asType(MethodType wanted);

    @Alias
    private native MethodType asSpreaderChecks(Class<?> arrayType, int position, int length);

    @Alias
    abstract boolean asCollectorChecks(Class<?> arrayType, int position, int length);

    @Substitute
    public Object invokeWithArguments(Object... arguments) throws Throwable {
        Object[] copy = arguments == null ? new Object[0] : Arrays.copyOf(arguments, arguments.length, Object[].class);
        return call(asType(MethodType.genericMethodType(copy.length)), copy);
    }

    @Substitute
    public MethodHandle bindTo(Object receiver) {
        type.leadingReferenceParameter();
        return MethodHandles.insertArguments((MethodHandle) (Object) this, 0, new Object[] {receiver});
    }

    @Substitute
    public MethodHandle asSpreader(int position, Class<?> arrayType, int length) {
        MethodHandle spread = asType(asSpreaderChecks(arrayType, position, length));
        MethodType spreading = spread.type().replaceParameterTypes(position, position + length, arrayType);
        return new FunctionHandle(spreading, arguments -> {
            Object array = arguments[position];
            if (array == null && length == 0) {
                return call(spread, splice(arguments, position, 1));
            }
            if (Array.getLength(Objects.requireNonNull(array, "null array reference")) != length) {
                throw new IllegalArgumentException("array is not of length " + length);
            }
            Object[] elements = new Object[length];
            for (int i = 0; i < length; i++) {
                elements[i] = Array.get(array, i);
            }
            return call(spread, splice(arguments, position, 1, elements));
        });
    }

    @Substitute
    public MethodHandle asCollector(int position, Class<?> arrayType, int length) {
        asCollectorChecks(arrayType, position, length);
        return new FunctionHandle(type.asCollectorType(arrayType, position, length), arguments -> {
            Object array = Array.newInstance(arrayType.getComponentType(), length);
            for (int i = 0; i < length; i++) {
                Array.set(array, i, arguments[position + i]);
            }
            return apply(splice(arguments, position, length, new Object[] {array}));
        });
    }
}
