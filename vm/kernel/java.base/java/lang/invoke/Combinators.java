package java.lang.invoke;

import fulmar.reflect.Primitives;
import java.util.Arrays;
import java.util.List;

/** The half of {@link MethodHandles} that makes handles from values and from other handles. Loops are absent. */
class Combinators {
    Combinators() {}

    public static MethodHandle constant(Class<?> type, Object value) {
        return insertArguments(identity(type), 0, new Object[] {value});
    }

    public static MethodHandle identity(Class<?> type) {
        return new MethodHandle(MethodType.methodType(type, type), arguments -> arguments[0]);
    }

    public static MethodHandle zero(Class<?> type) {
        return empty(MethodType.methodType(type));
    }

    public static MethodHandle empty(MethodType type) {
        return new MethodHandle(type, arguments -> MethodHandle.zero(type.returnType()));
    }

    public static MethodHandle throwException(Class<?> result, Class<? extends Throwable> exception) {
        return new MethodHandle(MethodType.methodType(result, exception), arguments -> {
            throw (Throwable) arguments[0];
        });
    }

    public static MethodHandle invoker(MethodType type) {
        return new MethodHandle(type.insertParameterTypes(0, MethodHandle.class), arguments ->
                ((MethodHandle) arguments[0]).asType(type).function.apply(MethodHandle.splice(arguments, 0, 1)));
    }

    public static MethodHandle exactInvoker(MethodType type) {
        return new MethodHandle(type.insertParameterTypes(0, MethodHandle.class), arguments -> PolymorphicCalls
                .exactly((MethodHandle) arguments[0], type).function.apply(MethodHandle.splice(arguments, 0, 1)));
    }

    public static MethodHandle spreadInvoker(MethodType type, int leading) {
        require(leading >= 0 && leading <= type.parameterCount(), "bad argument count");
        return invoker(type).asSpreader(Object[].class, type.parameterCount() - leading);
    }

    public static MethodHandle explicitCastArguments(MethodHandle target, MethodType type) {
        if (type.parameterCount() != target.type.parameterCount()) {
            throw new WrongMethodTypeException("cannot explicitly cast " + target + " to " + type);
        }
        return new MethodHandle(type, arguments -> {
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = cast(arguments[i], target.type.parameterType(i));
            }
            return cast(target.function.apply(arguments), type.returnType());
        });
    }

    /** As a cast in Java, except that null is zero and a boolean is the lowest bit. */
    private static Object cast(Object value, Class<?> to) {
        char letter = Primitives.letter(to);
        if (value == null || letter == 'V') {
            return MethodHandle.zero(to);
        } else if (letter == 'L') {
            return to.cast(value);
        }
        Number number = value instanceof Boolean truth ? (Number) (truth ? 1 : 0)
                : value instanceof Character unit ? (Number) (int) unit : (Number) value;
        return Primitives.box(letter, switch (letter) {
            case 'Z' -> number.intValue() & 1;
            case 'J', 'F', 'D' -> Primitives.bits(number, letter);
            default -> number.intValue();
        });
    }

    public static MethodHandle insertArguments(MethodHandle target, int position, Object... values) {
        require(position >= 0 && position + values.length <= target.type.parameterCount(), "no argument to insert");
        Object[] bound = new Object[values.length];
        for (int i = 0; i < bound.length; i++) {
            bound[i] = MethodHandle.convert(values[i], target.type.parameterType(position + i));
        }
        return new MethodHandle(target.type.dropParameterTypes(position, position + bound.length),
                arguments -> target.function.apply(MethodHandle.splice(arguments, position, 0, bound)));
    }

    public static MethodHandle dropArguments(MethodHandle target, int position, Class<?>... types) {
        require(position >= 0 && position <= target.type.parameterCount(), "no argument type to remove");
        return new MethodHandle(target.type.insertParameterTypes(position, types),
                arguments -> target.function.apply(MethodHandle.splice(arguments, position, types.length)));
    }

    public static MethodHandle dropArguments(MethodHandle target, int position, List<Class<?>> types) {
        return dropArguments(target, position, types.toArray(new Class<?>[0]));
    }

    public static MethodHandle dropArgumentsToMatch(MethodHandle target, int skip, List<Class<?>> types, int position) {
        int count = target.type.parameterCount();
        int end = position + count - skip;
        require(skip >= 0 && skip <= count && position >= 0 && end <= types.size()
                && target.type.parameterList().subList(skip, count).equals(types.subList(position, end)),
                "argument lists differ");
        return dropArguments(
                dropArguments(target, count, types.subList(end, types.size())), skip, types.subList(0, position));
    }

    public static MethodHandle dropReturn(MethodHandle target) {
        return target.asType(target.type.changeReturnType(void.class));
    }

    public static MethodHandle permuteArguments(MethodHandle target, MethodType type, int... reorder) {
        int[] sources = reorder.clone();
        Class<?>[] permuted = new Class<?>[sources.length];
        for (int i = 0; i < sources.length; i++) {
            require(sources[i] >= 0 && sources[i] < type.parameterCount(), "index is out of bounds for new type");
            permuted[i] = type.parameterType(sources[i]);
        }
        require(MethodType.methodType(type.returnType(), permuted) == target.type, "types do not match");
        return new MethodHandle(type, arguments -> {
            Object[] reordered = new Object[sources.length];
            for (int i = 0; i < sources.length; i++) {
                reordered[i] = arguments[sources[i]];
            }
            return target.function.apply(reordered);
        });
    }

    public static MethodHandle filterArguments(MethodHandle target, int position, MethodHandle... filters) {
        // The outermost filter runs first.
        for (int i = filters.length - 1; i >= 0; i--) {
            if (filters[i] != null) {
                require(filters[i].type.parameterCount() == 1, "target and filter types do not match");
                target = collectArguments(target, position + i, filters[i]);
            }
        }
        return target;
    }

    public static MethodHandle collectArguments(MethodHandle target, int position, MethodHandle filter) {
        int results = resultCount(target, position, filter);
        int count = filter.type.parameterCount();
        MethodType type = target.type.dropParameterTypes(position, position + results)
                .insertParameterTypes(position, filter.type.parameterArray());
        return new MethodHandle(type, arguments -> {
            Object[] result = {filter.function.apply(Arrays.copyOfRange(arguments, position, position + count))};
            return target.function.apply(
                    MethodHandle.splice(arguments, position, count, Arrays.copyOf(result, results)));
        });
    }

    public static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
        require(filter.type.parameterCount() == resultCount(filter, 0, target), "target and filter types do not match");
        return collectArguments(filter, 0, target);
    }

    public static MethodHandle foldArguments(MethodHandle target, MethodHandle combiner) {
        return foldArguments(target, 0, combiner);
    }

    public static MethodHandle foldArguments(MethodHandle target, int position, MethodHandle combiner) {
        int results = resultCount(target, position, combiner);
        int count = combiner.type.parameterCount();
        MethodType type = target.type.dropParameterTypes(position, position + results);
        requireLeading(combiner.type, type.dropParameterTypes(0, position));
        return new MethodHandle(type, arguments -> {
            Object[] result = {combiner.function.apply(Arrays.copyOfRange(arguments, position, position + count))};
            return target.function.apply(MethodHandle.splice(arguments, position, 0, Arrays.copyOf(result, results)));
        });
    }

    /** How many arguments of {@code target}, from {@code position} on, {@code source} provides. */
    private static int resultCount(MethodHandle target, int position, MethodHandle source) {
        Class<?> result = source.type.returnType();
        require(result == void.class
                || position < target.type.parameterCount() && target.type.parameterType(position) == result,
                "target and filter types do not match");
        return result == void.class ? 0 : 1;
    }

    public static MethodHandle guardWithTest(MethodHandle test, MethodHandle target, MethodHandle fallback) {
        require(target.type == fallback.type && test.type.returnType() == boolean.class, "guard types do not match");
        requireLeading(test.type, target.type);
        return new MethodHandle(target.type, arguments ->
                ((Boolean) applyToLeading(test, arguments) ? target : fallback).function.apply(arguments));
    }

    public static MethodHandle catchException(
            MethodHandle target, Class<? extends Throwable> exception, MethodHandle handler) {
        require(handler.type.returnType() == target.type.returnType() && handler.type.parameterCount() > 0
                && handler.type.parameterType(0).isAssignableFrom(exception), "handler does not match target");
        requireLeading(handler.type.dropParameterTypes(0, 1), target.type);
        return new MethodHandle(target.type, arguments -> {
            try {
                return target.function.apply(arguments.clone());
            } catch (Throwable thrown) {
                if (!exception.isInstance(thrown)) {
                    throw thrown;
                }
                return applyToLeading(handler, MethodHandle.splice(arguments, 0, 0, thrown));
            }
        });
    }

    public static MethodHandle tryFinally(MethodHandle target, MethodHandle cleanup) {
        Class<?> type = target.type.returnType();
        require(cleanup.type.returnType() == type, "target and cleanup return types do not match");
        int leading = type == void.class ? 1 : 2;
        return new MethodHandle(target.type, arguments -> {
            Object[] outcome = {null, MethodHandle.zero(type)};
            try {
                outcome[1] = target.function.apply(arguments.clone());
            } catch (Throwable thrown) {
                outcome[0] = thrown;
            }
            Object[] all = MethodHandle.splice(arguments, 0, 0, Arrays.copyOf(outcome, leading));
            Object result = applyToLeading(cleanup, all);
            if (outcome[0] instanceof Throwable thrown) {
                throw thrown;
            }
            return result;
        });
    }

    private static Object applyToLeading(MethodHandle handle, Object[] arguments) throws Throwable {
        return handle.function.apply(Arrays.copyOf(arguments, handle.type.parameterCount()));
    }

    private static void requireLeading(MethodType leading, MethodType whole) {
        int count = leading.parameterCount();
        require(count <= whole.parameterCount()
                && Arrays.equals(leading.parameterArray(), Arrays.copyOf(whole.parameterArray(), count)),
                "parameter types do not match");
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
