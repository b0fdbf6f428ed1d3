package fulmar.reflect;

import fulmar.Modules;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;

/** The proxy classes of one class loader, and the conditions under which {@code Proxy} makes one. */
public final class Proxies {
    /** There are few, and a loader's own {@code equals} must not be asked. */
    private static final ArrayList<Proxies> LOADERS = new ArrayList<>();
    private static int classCount;
    private static int moduleCount;

    private final ClassLoader loader;
    private final HashMap<List<Class<?>>, Class<?>> classes = new HashMap<>();
    /** Holds the proxies whose interfaces are all public. Null until there is one. */
    private Module module;

    private Proxies(ClassLoader loader) {
        this.loader = loader;
    }

    public static synchronized Class<?> classFor(ClassLoader loader, Class<?>[] interfaces) {
        Proxies proxies = of(loader);
        Class<?>[] own = interfaces.clone();
        Class<?> proxy = proxies.classes.get(Arrays.asList(own));
        if (proxy == null) {
            proxies.check(own);
            proxy = proxies.define(own).type;
            proxies.classes.put(Arrays.asList(own), proxy);
        }
        return proxy;
    }

    private static Proxies of(ClassLoader loader) {
        for (Proxies proxies : LOADERS) {
            if (proxies.loader == loader) {
                return proxies;
            }
        }
        LOADERS.add(new Proxies(loader));
        return LOADERS.get(LOADERS.size() - 1);
    }

    private void check(Class<?>[] interfaces) {
        boolean seesOnlyLibrary = loader == null || loader == ClassLoader.getPlatformClassLoader();
        List<Class<?>> earlier = new ArrayList<>();
        for (Class<?> type : interfaces) {
            String name = type.getName();
            require(type.isInterface(), name, " is not an interface");
            require(!Metadata.of(type).has(Metadata.PERMITTED_SUBCLASSES), name, " is a sealed interface");
            require(!seesOnlyLibrary || Modules.isLibrary(type), name, " is not visible from class loader");
            require(!earlier.contains(type), "repeated interface: ", name);
            earlier.add(type);
        }
        if (interfaces.length > 1) {
            checkResults(ProxyClass.implemented(interfaces));
        }
    }

    /** Of the methods that differ only in their results, one must return what will do for all. */
    private static void checkResults(List<Method> methods) {
        HashMap<String, List<Class<?>>> results = new HashMap<>();
        for (Method method : methods) {
            String selector = ProxyClass.selectorOf(method);
            String signature = selector.substring(0, selector.lastIndexOf(')') + 1);
            results.putIfAbsent(signature, new ArrayList<>());
            results.get(signature).add(method.getReturnType());
        }
        for (String signature : results.keySet()) {
            require(hasNarrowest(results.get(signature)), "methods with incompatible return types: ", signature);
        }
    }

    private static boolean hasNarrowest(List<Class<?>> types) {
        Class<?> narrowest = types.get(0);
        for (Class<?> type : types) {
            narrowest = narrowest.isAssignableFrom(type) ? type : narrowest;
        }
        for (Class<?> type : types) {
            if (!type.isAssignableFrom(narrowest)) {
                return false;
            }
        }
        return true;
    }

    /** A proxy of an interface that is not public is in that interface's package. */
    private ProxyClass define(Class<?>[] interfaces) {
        Class<?> neighbour = null;
        for (Class<?> type : interfaces) {
            if (!Modifier.isPublic(type.getModifiers())) {
                require(neighbour == null || neighbour.getPackageName().equals(type.getPackageName()),
                        "cannot have non-public interfaces in different packages", "");
                require(type.getClassLoader() == loader, "non-public interface is not defined by the given loader", "");
                neighbour = type;
            }
        }
        if (neighbour != null) {
            return define(neighbour.getPackageName(), interfaces, Modifier.FINAL, neighbour.getModule());
        }
        if (module == null) {
            module = Module.ofProxies("jdk.proxy" + ++moduleCount, loader);
        }
        return define(module.getName(), interfaces, Modifier.PUBLIC | Modifier.FINAL, module);
    }

    private ProxyClass define(String packageName, Class<?>[] interfaces, int modifiers, Module owner) {
        String name = (packageName.isEmpty() ? "" : packageName + ".") + "$Proxy" + classCount++;
        return new ProxyClass(name, interfaces, modifiers, loader, owner);
    }

    /** The message comes in two parts, which are joined only if it is needed. */
    private static void require(boolean condition, String start, String end) {
        if (!condition) {
            throw new IllegalArgumentException(start + end);
        }
    }
}
