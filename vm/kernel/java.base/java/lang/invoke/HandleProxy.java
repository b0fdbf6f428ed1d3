package java.lang.invoke;

import fulmar.reflect.Proxies;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Implements the abstract methods of an interface with a handle, where the JDK would define a class. */
class HandleProxy implements InvocationHandler {
    final Class<?> type;
    final MethodHandle target;

    /** A lambda's method may throw what its interface does not declare. */
    static final class Lambda extends HandleProxy implements Proxies.Transparent {
        Lambda(Class<?> type, MethodHandle target) {
            super(type, target);
        }
    }

    HandleProxy(Class<?> type, MethodHandle target) {
        this.type = type;
        this.target = target;
    }

    final Object instance(Class<?>... interfaces) {
        return Proxy.newProxyInstance(type.getClassLoader(), interfaces, this);
    }

    @Override
    public final Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return switch (method.getName()) {
                case "equals" -> proxy == arguments[0];
                case "hashCode" -> System.identityHashCode(proxy);
                default -> proxy.getClass().getName() + "@" + Integer.toHexString(proxy.hashCode());
            };
        }
        if (method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        return target.convertResult(target.invokeWithArguments(arguments), method.getReturnType());
    }
}
