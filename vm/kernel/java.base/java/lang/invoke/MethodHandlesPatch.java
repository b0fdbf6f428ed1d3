package java.lang.invoke;

import static java.lang.invoke.FunctionHandle.call;
import static java.lang.invoke.FunctionHandle.splice;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.Arrays;
import java.util.List;
import sun.invoke.util.Wrapper;

/** The combinators that move arguments about. */
@Patch(value = MethodHandles.class, replacesInitializer = true)
final class MethodHandlesPatch {
    @Patch(MethodHandles.Lookup.class)
    abstract static class LookupPatch {
        @Alias
        abstract MethodHandle findVirtual(Class<?> owner, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException;

        @Substitute
        public MethodHandle bind(Object receiver, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            MethodHandle method = findVirtual(receiver.getClass(), name, type);
            if (!method.type().parameterType(0).isInstance(receiver)) {
                throw new IllegalAccessException(name + " is protected in " + receiver.getClass().getName());
            }
            return method.bindTo(receiver).withVarargs(method.isVarargsCollector());
        }
    }

    @Alias static final MemberName.Factory IMPL_NAMES = MemberName.getFactory();

    @Substitute
    public static MethodHandle identity(Class<?> type) {
        return new FunctionHandle(MethodType.methodType(type, type), arguments -> arguments[0]);
    }

    @Substitute
    private static MethodHandle zero(Wrapper wrapper, Class<?> type) {
        return new FunctionHandle(MethodType.methodType(type), arguments -> Conversions.zero(type));
    }

    @Substitute
    public static MethodHandle invoker(MethodType type) {
        return new FunctionHandle(type.invokerType(),
                arguments -> call(((MethodHandle) arguments[0]).asType(type), splice(arguments, 0, 1)));
    }

    @Substitute
    public static MethodHandle exactInvoker(MethodType type) {
        return new FunctionHandle(type.invokerType(),
                arguments -> call(Conversions.exactly((MethodHandle) arguments[0], type), splice(arguments, 0, 1)));
    }

    @Substitute
    public static MethodHandle spreadInvoker(MethodType type, int leading) {
        if (leading < 0 || leading > type.parameterCount()) {
            throw new IllegalArgumentException("bad argument count: " + leading);
        }
        int spread = type.parameterCount() - leading;
        return invoker(type.asSpreaderType(Object[].class, leading, spread)).asSpreader(Object[].class, spread);
    }

    @Substitute
    public static MethodHandle varHandleInvoker(VarHandle.AccessMode mode, MethodType type) {
        return VariableHandle.invoker(mode, type, false);
    }

    @Substitute
    public static MethodHandle varHandleExactInvoker(VarHandle.AccessMode mode, MethodType type) {
        return VariableHandle.invoker(mode, type, true);
    }

    @Alias
    private static native Class<?>[] insertArgumentsChecks(MethodHandle target, int count, int position);

    @Substitute
    public static MethodHandle insertArguments(MethodHandle target, int position, Object... values) {
        Class<?>[] types = insertArgumentsChecks(target, values.length, position);
        Object[] bound = new Object[values.length];
        for (int i = 0; i < bound.length; i++) {
            bound[i] = Conversions.convert(values[i], types[position + i]);
        }
        return bound.length == 0 ? target : new FunctionHandle(
                target.type().dropParameterTypes(position, position + bound.length),
                arguments -> call(target, splice(arguments, position, 0, bound)));
    }

    @Alias
    private static native int dropArgumentChecks(MethodType type, int position, List<Class<?>> dropped);

    @Substitute
    private static MethodHandle dropArguments0(MethodHandle target, int position, List<Class<?>> types) {
        int count = dropArgumentChecks(target.type(), position, types);
        return count == 0 ? target : new FunctionHandle(target.type().insertParameterTypes(position, types),
                arguments -> call(target, splice(arguments, position, count)));
    }

    @Substitute
    public static MethodHandle dropReturn(MethodHandle target) {
        return MethodHandleImpl.makePairwiseConvert(target, target.type().changeReturnType(void.class), true);
    }

    @Substitute
    public static MethodHandle permuteArguments(MethodHandle target, MethodType type, int... reorder) {
        int[] sources = reorder.clone();
        MethodHandles.permuteArgumentChecks(sources, type, target.type());
        return new FunctionHandle(type, arguments -> {
            Object[] reordered = new Object[sources.length];
            for (int i = 0; i < sources.length; i++) {
                reordered[i] = arguments[sources[i]];
            }
            return call(target, reordered);
        });
    }

    @Alias
    private static native void filterArgumentsCheckArity(MethodHandle target, int position, MethodHandle[] filters);

    @Alias
    private static native void filterArgumentChecks(MethodHandle target, int position, MethodHandle filter);

    @Substitute
    public static MethodHandle filterArguments(MethodHandle target, int position, MethodHandle... filters) {
        filterArgumentsCheckArity(target, position, filters);
        MethodHandle filtered = target;
        // The outermost filter runs first.
        for (int i = filters.length - 1; i >= 0; i--) {
            if (filters[i] != null) {
                filterArgumentChecks(target, position + i, filters[i]);
                filtered = collectArguments(filtered, position + i, filters[i]);
            }
        }
        return filtered;
    }

    @Substitute
    static MethodHandle filterArgument(MethodHandle target, int position, MethodHandle filter) {
        return filterArguments(target, position, filter);
    }

    @Alias
    private static native void filterReturnValueChecks(MethodType target, MethodType filter);

    @Substitute
    public static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
        filterReturnValueChecks(target.type(), filter.type());
        return collectArguments(filter, 0, target);
    }

    @Alias
    private static native MethodType collectArgumentsChecks(MethodHandle target, int position, MethodHandle filter);

    @Substitute
    public static MethodHandle collectArguments(MethodHandle target, int position, MethodHandle filter) {
        MethodType type = collectArgumentsChecks(target, position, filter);
        int count = filter.type().parameterCount();
        return new FunctionHandle(type, arguments ->
                call(target, splice(arguments, position, count, results(filter, arguments, position))));
    }

    @Alias
    private static native Class<?> foldArgumentChecks(int position, MethodType target, MethodType combiner);

    @Substitute
    public static MethodHandle foldArguments(MethodHandle target, int position, MethodHandle combiner) {
        int folded = foldArgumentChecks(position, target.type(), combiner.type()) == void.class ? 0 : 1;
        return new FunctionHandle(target.type().dropParameterTypes(position, position + folded), arguments ->
                call(target, splice(arguments, position, 0, results(combiner, arguments, position))));
    }

    /** What the handle makes of the arguments from {@code position} on: one value, or none if it is void. */
    private static Object[] results(MethodHandle handle, Object[] arguments, int position) throws Throwable {
        MethodType type = handle.type();
        Object result = call(handle, Arrays.copyOfRange(arguments, position, position + type.parameterCount()));
        return type.returnType() == void.class ? new Object[0] : new Object[] {result};
    }
}
