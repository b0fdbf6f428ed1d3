package java.lang.invoke;

/** A handle that is made of a function on boxed arguments, where HotSpot would compile a form. */
final class FunctionHandle extends MethodHandle {
    interface Function {
        /** Arguments and result have exactly the handle's types, boxed. The array is the callee's to change. */
        Object apply(Object[] arguments) throws Throwable;
    }

    private final Function function;

    FunctionHandle(MethodType type, Function function) {
        super(type, null);
        this.function = function;
    }

    /** Calls any handle with arguments that are as a {@link Function} takes them. */
    static Object call(MethodHandle handle, Object[] arguments) throws Throwable {
        return ((MethodHandlePatch) (Object) handle).apply(arguments);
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

    /** Overrides the method that {@link MethodHandlePatch} adds. */
    Object apply(Object[] arguments) throws Throwable {
        return function.apply(arguments);
    }

    @Override
    MethodHandle copyWith(MethodType type, LambdaForm form) {
        return new FunctionHandle(type, function);
    }

    @Override
    BoundMethodHandle rebind() {
        throw new InternalError("a handle has no form");
    }
}
