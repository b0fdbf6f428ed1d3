package java.lang.invoke;

import fulmar.reflect.Primitives;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A typed function on boxed arguments, which the kernel interprets. The packer turns calls of
 * {@code invoke} and {@code invokeExact} into calls of {@link PolymorphicCalls}.
 */
public final class MethodHandle {
    interface Function {
        /** Arguments and result have exactly the handle's types, boxed. The array is the callee's to change. */
        Object apply(Object[] arguments) throws Throwable;
    }

    final MethodType type;
    final Function function;
    /** The array that the last arguments are collected in, or null if the arity is fixed. */
    private final Class<?> varargsType;
    /** The last result of {@link #asType}. */
    private MethodHandle adapted;

    MethodHandle(MethodType type, Function function) {
        this(type, function, null);
    }

    private MethodHandle(MethodType type, Function function, Class<?> varargsType) {
        this.type = type;
        this.function = function;
        this.varargsType = varargsType;
    }

    public MethodType type() {
        return type;
    }

    public Object invokeWithArguments(Object... arguments) throws Throwable {
        Object[] copy = arguments == null ? new Object[0] : Arrays.copyOf(arguments, arguments.length, Object[].class);
        return asType(MethodType.genericMethodType(copy.length)).function.apply(copy);
    }

    public Object invokeWithArguments(List<?> arguments) throws Throwable {
        return invokeWithArguments(arguments.toArray());
    }

    public MethodHandle asType(MethodType wanted) {
        if (wanted == type) {
            return this;
        }
        MethodHandle last = adapted;
        return last != null && last.type == wanted ? last : (adapted = collectingFor(wanted).converted(wanted));
    }

    /** A handle with variable arity collects its last arguments, unless they already are an array. */
    private MethodHandle collectingFor(MethodType wanted) {
        int fixed = type.parameterCount() - 1;
        if (varargsType == null || wanted.parameterCount() < fixed || wanted.parameterCount() == fixed + 1
                && type.lastParameterType().isAssignableFrom(wanted.lastParameterType())) {
            return this;
        }
        return asCollector(varargsType, wanted.parameterCount() - fixed);
    }

    private MethodHandle converted(MethodType wanted) {
        if (!type.isConvertibleTo(wanted)) {
            throw new WrongMethodTypeException("cannot convert " + this + " to " + wanted);
        }
        return new MethodHandle(wanted, arguments -> {
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = convert(arguments[i], type.parameterType(i));
            }
            return convertResult(function.apply(arguments), wanted.returnType());
        });
    }

    /** What this handle returned, as a {@code to}. No result becomes zero. */
    Object convertResult(Object result, Class<?> to) {
        return type.returnType() == void.class ? zero(to) : convert(result, to);
    }

    /** Casts a reference, or widens what is in a box. */
    static Object convert(Object value, Class<?> to) {
        char letter = Primitives.letter(to);
        if (letter == 'L' || letter == 'V') {
            return letter == 'L' ? to.cast(value) : null;
        }
        char held = Primitives.letterIn(Objects.requireNonNull(value));
        if (!Primitives.widens(held, letter)) {
            throw new ClassCastException(
                    "Cannot cast " + value.getClass().getName() + " to " + zero(to).getClass().getName());
        }
        return held == letter ? value : Primitives.box(letter, Primitives.bits(value, letter));
    }

    static Object zero(Class<?> type) {
        return Primitives.box(Primitives.letter(type), 0);
    }

    /** A copy of {@code arguments} with {@code inserted} in place of {@code count} of them. */
    static Object[] splice(Object[] arguments, int position, int count, Object... inserted) {
        Object[] spliced = new Object[arguments.length - count + inserted.length];
        System.arraycopy(arguments, 0, spliced, 0, position);
        System.arraycopy(inserted, 0, spliced, position, inserted.length);
        int rest = position + count;
        System.arraycopy(arguments, rest, spliced, position + inserted.length, arguments.length - rest);
        return spliced;
    }

    public MethodHandle bindTo(Object receiver) {
        if (type.parameterCount() == 0 || type.parameterType(0).isPrimitive()) {
            throw new IllegalArgumentException("no leading reference parameter");
        }
        return MethodHandles.insertArguments(this, 0, receiver);
    }

    public MethodHandle asSpreader(Class<?> arrayType, int length) {
        return asSpreader(type.parameterCount() - length, arrayType, length);
    }

    public MethodHandle asSpreader(int position, Class<?> arrayType, int length) {
        if (!arrayType.isArray() || position < 0 || length < 0 || position + length > type.parameterCount()) {
            throw new IllegalArgumentException("bad spread position or array");
        }
        MethodType rest = type.dropParameterTypes(position, position + length);
        MethodHandle spread =
                asFixedArity().asType(rest.insertParameterTypes(position, components(arrayType, length)));
        return new MethodHandle(rest.insertParameterTypes(position, arrayType), arguments -> {
            Object array = arguments[position];
            if ((array == null && length == 0 ? 0 : Array.getLength(array)) != length) {
                throw new IllegalArgumentException("array is not of length " + length);
            }
            Object[] elements = new Object[length];
            for (int i = 0; i < length; i++) {
                elements[i] = Array.get(array, i);
            }
            return spread.function.apply(splice(arguments, position, 1, elements));
        });
    }

    public MethodHandle asCollector(Class<?> arrayType, int length) {
        return asCollector(type.parameterCount() - 1, arrayType, length);
    }

    public MethodHandle asCollector(int position, Class<?> arrayType, int length) {
        checkCollects(position, arrayType);
        MethodType collecting = type.dropParameterTypes(position, position + 1)
                .insertParameterTypes(position, components(arrayType, length));
        return new MethodHandle(collecting, arguments -> {
            Object array = Array.newInstance(arrayType.getComponentType(), length);
            for (int i = 0; i < length; i++) {
                Array.set(array, i, arguments[position + i]);
            }
            return function.apply(splice(arguments, position, length, new Object[] {array}));
        });
    }

    private void checkCollects(int position, Class<?> arrayType) {
        if (!arrayType.isArray() || position < 0 || position >= type.parameterCount()
                || !type.parameterType(position).isAssignableFrom(arrayType)) {
            throw new IllegalArgumentException("array type not assignable to argument: " + this + ", " + arrayType);
        }
    }

    private static Class<?>[] components(Class<?> arrayType, int count) {
        Class<?>[] types = new Class<?>[count];
        Arrays.fill(types, arrayType.getComponentType());
        return types;
    }

    public MethodHandle asVarargsCollector(Class<?> arrayType) {
        checkCollects(type.parameterCount() - 1, arrayType);
        return new MethodHandle(type, function, arrayType);
    }

    public MethodHandle withVarargs(boolean makeVarargs) {
        if (makeVarargs == isVarargsCollector()) {
            return this;
        }
        return makeVarargs ? asVarargsCollector(type.lastParameterType()) : asFixedArity();
    }

    public MethodHandle asFixedArity() {
        return varargsType == null ? this : new MethodHandle(type, function);
    }

    public boolean isVarargsCollector() {
        return varargsType != null;
    }

    @Override
    public String toString() {
        return "MethodHandle" + type;
    }
}
