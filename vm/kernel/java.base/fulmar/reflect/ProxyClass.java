package fulmar.reflect;

import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;

/** A proxy class's methods. Each is known by its selector, which is its name and its descriptor. */
public final class ProxyClass extends DerivedClass {
    /** What the handler is given for each method of {@link ProxyBase}, as far as they have been called. */
    private volatile Method[] called = new Method[0];

    ProxyClass(String name, Class<?>[] interfaces, int modifiers, ClassLoader loader, Module module) {
        super(ProxyBase.class, name, interfaces, modifiers, loader, module);
    }

    /** The methods that a proxy implements, those of {@code Object} first. Several may have one selector. */
    static List<Method> implemented(Class<?>[] interfaces) {
        List<Method> methods = new ArrayList<>();
        addOverridable(methods, Object.class);
        for (Class<?> type : interfaces) {
            addOverridable(methods, type);
        }
        return methods;
    }

    private static void addOverridable(List<Method> methods, Class<?> type) {
        for (Method method : type.getMethods()) {
            if ((method.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0) {
                methods.add(method);
            }
        }
    }

    public static String selectorOf(Method method) {
        return method.getName() + Mirror.methodDescriptor(MethodPatch.of(method).slot);
    }

    private static boolean hasSelector(Method method, String selector) {
        return selector.startsWith(method.getName()) && selector.equals(selectorOf(method));
    }

    Method calledMethod(int index, String selector) {
        Method[] methods = called;
        if (index >= methods.length || methods[index] == null) {
            methods = Arrays.copyOf(methods, Math.max(methods.length, index + 1));
            methods[index] = foremost(selector);
            called = methods;
        }
        return methods[index];
    }

    /** The method as the first type that has it knows it, which may be by an override with a narrower result. */
    private Method foremost(String selector) {
        for (int i = -1; i < interfaces.length; i++) {
            Class<?> owner = i < 0 ? Object.class : interfaces[i];
            for (Method method : owner.getMethods()) {
                if (!Modifier.isStatic(method.getModifiers()) && hasSelector(method, selector)) {
                    try {
                        return owner.getMethod(method.getName(), method.getParameterTypes());
                    } catch (NoSuchMethodException impossible) {
                        throw new InternalError(impossible);
                    }
                }
            }
        }
        throw new AbstractMethodError(selector);
    }

    /** Whether every interface that has the method lets it throw such an exception. */
    boolean declares(String selector, Class<?> exception) {
        List<Method> declarations = new ArrayList<>();
        for (Method method : implemented(interfaces)) {
            if (hasSelector(method, selector)) {
                declarations.add(method);
            }
        }
        return allDeclare(declarations, exception);
    }

    private static boolean allDeclare(List<Method> methods, Class<?> exception) {
        for (Method method : methods) {
            boolean isDeclared = false;
            for (Class<?> declared : method.getExceptionTypes()) {
                isDeclared |= declared.isAssignableFrom(exception);
            }
            if (!isDeclared) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected Method[] declaredMethods() {
        LinkedHashMap<String, List<Method>> bySelector = new LinkedHashMap<>();
        for (Method method : implemented(interfaces)) {
            String selector = selectorOf(method);
            bySelector.putIfAbsent(selector, new ArrayList<>());
            bySelector.get(selector).add(method);
        }
        List<Method> methods = new ArrayList<>();
        for (List<Method> declarations : bySelector.values()) {
            Method first = declarations.get(0);
            methods.add(MethodPatch.make(type, first.getName(), first.getParameterTypes(), first.getReturnType(),
                    commonExceptions(declarations), Modifier.PUBLIC | Modifier.FINAL, MethodPatch.of(first).slot,
                    null, null, null, null));
        }
        return methods.toArray(new Method[0]);
    }

    private static Class<?>[] commonExceptions(List<Method> declarations) {
        List<Class<?>> common = new ArrayList<>();
        for (Method method : declarations) {
            for (Class<?> exception : method.getExceptionTypes()) {
                if (!common.contains(exception) && allDeclare(declarations, exception)) {
                    common.add(exception);
                }
            }
        }
        return common.toArray(new Class<?>[0]);
    }
}
