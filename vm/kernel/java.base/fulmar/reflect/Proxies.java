package fulmar.reflect;

import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;

/** Makes proxy classes without making any code: each is {@link ProxyBase} with a list of interfaces. */
public final class Proxies {
    private static final HashMap<List<Class<?>>, Class<?>> CLASSES = new HashMap<>();

    /** A handler whose checked exceptions are thrown as they are, declared or not. */
    public interface Transparent {}

    private Proxies() {}

    public static synchronized Class<?> classFor(Class<?>[] interfaces) {
        Class<?>[] own = interfaces.clone();
        List<Class<?>> key = Arrays.asList(own);
        Class<?> proxy = CLASSES.get(key);
        if (proxy == null) {
            String name = packageFor(key) + "$Proxy" + CLASSES.size();
            proxy = Mirror.derive(ProxyBase.class, "L" + name.replace('.', '/') + ";", own);
            ClassPatch.of(proxy).proxyInterfaces = own;
            ClassPatch.of(proxy).proxyMethods = new Method[0];
            CLASSES.put(key, proxy);
        }
        return proxy;
    }

    /** Checks the interfaces. A proxy of one that is not public is in its package. */
    private static String packageFor(List<Class<?>> interfaces) {
        String hidden = null;
        for (Class<?> type : interfaces) {
            if (!type.isInterface()) {
                throw new IllegalArgumentException(type.getName() + " is not an interface");
            }
            if (interfaces.indexOf(type) != interfaces.lastIndexOf(type)) {
                throw new IllegalArgumentException("repeated interface: " + type.getName());
            }
            if (!Modifier.isPublic(type.getModifiers())) {
                if (hidden != null && !hidden.equals(type.getPackageName())) {
                    throw new IllegalArgumentException("cannot have non-public interfaces in different packages");
                }
                hidden = type.getPackageName();
            }
        }
        return hidden == null ? "jdk.proxy1." : hidden.isEmpty() ? "" : hidden + ".";
    }

    /** {@code index} numbers the methods of {@link ProxyBase}, and {@code selector} is a name and a descriptor. */
    static Object dispatch(ProxyBase proxy, int index, String selector, Object[] arguments) {
        ClassPatch type = ClassPatch.of(proxy.getClass());
        Method[] methods = type.proxyMethods;
        Method method = index < methods.length ? methods[index] : null;
        if (method == null) {
            method = find(type.proxyInterfaces, selector);
            methods = Arrays.copyOf(methods, Math.max(methods.length, index + 1));
            methods[index] = method;
            type.proxyMethods = methods;
        }
        try {
            return proxy.handler().invoke(proxy, method, arguments.length == 0 ? null : arguments);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            if (!(proxy.handler() instanceof Transparent) && !isDeclared(checked, type.proxyInterfaces, method)) {
                throw new UndeclaredThrowableException(checked);
            }
            throw Proxies.<RuntimeException>unchecked(checked);
        }
    }

    private static Method find(Class<?>[] interfaces, String selector) {
        Method method = find(Object.class, selector);
        for (int i = 0; method == null && i < interfaces.length; i++) {
            method = find(interfaces[i], selector);
        }
        if (method == null) {
            throw new AbstractMethodError(selector);
        }
        return method;
    }

    private static Method find(Class<?> type, String selector) {
        for (Method method : type.getMethods()) {
            if (selector.startsWith(method.getName()) && selector.equals(selectorOf(method))) {
                return method;
            }
        }
        return null;
    }

    private static String selectorOf(Method method) {
        return method.getName() + Mirror.methodDescriptor(MethodPatch.of(method).slot);
    }

    /** Every interface that has the method must allow the exception. */
    private static boolean isDeclared(Throwable thrown, Class<?>[] interfaces, Method called) {
        for (Class<?> type : interfaces) {
            Method method = find(type, selectorOf(called));
            if (method != null && !allows(method, thrown)) {
                return false;
            }
        }
        return allows(called, thrown);
    }

    private static boolean allows(Method method, Throwable thrown) {
        for (Class<?> exception : method.getExceptionTypes()) {
            if (exception.isInstance(thrown)) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> T unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
