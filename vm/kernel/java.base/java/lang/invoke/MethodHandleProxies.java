package java.lang.invoke;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

public final class MethodHandleProxies {
    private MethodHandleProxies() {}

    public static <T> T asInterfaceInstance(Class<T> type, MethodHandle target) {
        if (!type.isInterface() || !Modifier.isPublic(type.getModifiers()) || type.isSealed()) {
            throw new IllegalArgumentException("not a public interface: " + type.getName());
        }
        Set<String> names = new HashSet<>();
        List<MethodType> signatures = new ArrayList<>();
        for (Method method : type.getMethods()) {
            if (Modifier.isAbstract(method.getModifiers()) && !isOfObject(method)) {
                names.add(method.getName());
                signatures.add(MemberHandles.typeOf(method));
            }
        }
        if (names.size() != 1) {
            throw new IllegalArgumentException("not a single-method interface: " + type.getName());
        }
        // This throws if one does not fit.
        signatures.forEach(target::asType);
        return type.cast(new HandleProxy(type, target).instance(type));
    }

    private static boolean isOfObject(Method method) {
        return MemberHandles.among(Object.class.getMethods(), method.getName(), MemberHandles.typeOf(method)) != null;
    }

    public static boolean isWrapperInstance(Object object) {
        return object != null && Proxy.isProxyClass(object.getClass())
                && Proxy.getInvocationHandler(object).getClass() == HandleProxy.class;
    }

    public static MethodHandle wrapperInstanceTarget(Object wrapper) {
        return handlerOf(wrapper).target;
    }

    public static Class<?> wrapperInstanceType(Object wrapper) {
        return handlerOf(wrapper).type;
    }

    private static HandleProxy handlerOf(Object wrapper) {
        if (!isWrapperInstance(wrapper)) {
            throw new IllegalArgumentException("not a wrapper instance");
        }
        return (HandleProxy) Proxy.getInvocationHandler(wrapper);
    }
}
