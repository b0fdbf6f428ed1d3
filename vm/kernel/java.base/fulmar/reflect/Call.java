package fulmar.reflect;

import fulmar.Vm;
import fulmar.invoke.MethodCall;
import fulmar.invoke.Value;
import fulmar.link.Transparent;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;

/** How reflection calls one method, once access has been checked. */
public final class Call {
    private final Class<?> owner;
    private final boolean isStatic;
    private final Parameters parameters;
    private final MethodCall target;

    public Call(Method method) {
        MethodPatch patch = MethodPatch.of(method);
        owner = method.getDeclaringClass();
        isStatic = Modifier.isStatic(method.getModifiers());
        parameters = Parameters.of(patch.parameterTypes);
        target = new MethodCall(patch.slot, true, method.getReturnType());
    }

    @Transparent
    public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
        Vm.initialize(owner);
        if (!isStatic && !owner.isInstance(receiver)) {
            throw receiver == null
                    ? new NullPointerException()
                    : new IllegalArgumentException("object is not an instance of declaring class");
        }
        Value values = Parameters.accept(parameters, arguments);
        Value result;
        try {
            result = target.call(isStatic ? values : new Value(receiver, 0, values));
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
        return result.boxed(target.result);
    }
}
