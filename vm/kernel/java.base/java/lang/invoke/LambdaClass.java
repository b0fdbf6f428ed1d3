package java.lang.invoke;

import fulmar.reflect.Call;
import fulmar.reflect.DerivedClass;
import fulmar.reflect.Mirror;
import fulmar.reflect.ProxyClass;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.internal.misc.Unsafe;

/** The class of a lambda that is linked at run time. Its methods are known by their names and descriptors. */
final class LambdaClass extends DerivedClass {
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final AbstractValidatingLambdaMetafactory site;
    /** The lambda's method and its bridges. Each takes the captured values first. */
    private final HashMap<String, MethodHandle> bodies = new HashMap<>();
    /** The other methods, as far as they have been called. */
    private final ConcurrentHashMap<String, Method> inherited = new ConcurrentHashMap<>();

    LambdaClass(AbstractValidatingLambdaMetafactory site) {
        // The packer's own lambdas have no more than a number there.
        super(LambdaBase.class, site.targetClass.getName() + "$$Lambda$Linked" + COUNT.incrementAndGet(),
                interfacesOf(site), Modifier.FINAL | MemberName.SYNTHETIC, site.targetClass.getClassLoader(),
                site.targetClass.getModule());
        this.site = site;
        MethodHandle body = adapt(site.implementation, site.dynamicMethodType);
        bodies.put(selector(site.interfaceMethodType), adapt(body, site.interfaceMethodType));
        for (MethodType bridge : site.altMethods) {
            bodies.put(selector(bridge), adapt(body, bridge));
        }
    }

    private static Class<?>[] interfacesOf(AbstractValidatingLambdaMetafactory site) {
        List<Class<?>> interfaces = new ArrayList<>();
        interfaces.add(site.interfaceClass);
        for (Class<?> marker : site.altInterfaces) {
            if (!interfaces.contains(marker)) {
                interfaces.add(marker);
            }
        }
        return interfaces.toArray(new Class<?>[0]);
    }

    private String selector(MethodType method) {
        return site.interfaceMethodName + method.toMethodDescriptorString();
    }

    private MethodHandle adapt(MethodHandle body, MethodType method) {
        return Conversions.adapt(body, method.insertParameterTypes(0, site.factoryType.ptypes()), true);
    }

    Object instance(Object[] captured) {
        try {
            LambdaBase lambda = (LambdaBase) Unsafe.getUnsafe().allocateInstance(type);
            lambda.type = this;
            lambda.captured = captured;
            // As for final fields.
            VarHandle.releaseFence();
            return lambda;
        } catch (InstantiationException impossible) {
            throw new InternalError(impossible);
        }
    }

    Object call(LambdaBase lambda, String selector, Object[] arguments) throws Throwable {
        MethodHandle body = bodies.get(selector);
        if (body != null) {
            return FunctionHandle.call(body, FunctionHandle.splice(arguments, 0, 0, lambda.captured));
        }
        Method method = inherited.computeIfAbsent(selector, this::findInherited);
        Call call = new Call(method.getParameterTypes(), arguments, 1);
        return call.run(MethodPatch.of(method).slot, false, lambda, method.getReturnType());
    }

    /** A default method, or one of {@code Object} that some interface declares again. */
    private Method findInherited(String selector) {
        for (Method method : type.getMethods()) {
            if (!Modifier.isAbstract(method.getModifiers()) && ProxyClass.selectorOf(method).equals(selector)) {
                return method;
            }
        }
        throw new AbstractMethodError(type.getName() + " does not implement " + selector);
    }

    @Override
    protected Method[] declaredMethods() {
        List<Method> methods = new ArrayList<>();
        String name = site.interfaceMethodName;
        declare(methods, name, site.interfaceMethodType, Modifier.PUBLIC, name);
        for (MethodType bridge : site.altMethods) {
            declare(methods, name, bridge, Modifier.PUBLIC, name);
        }
        if (Serializable.class.isAssignableFrom(type)) {
            int modifiers = Modifier.PRIVATE | Modifier.FINAL;
            declare(methods, "writeReplace", MethodType.methodType(Object.class), modifiers, "serialForm");
        }
        return methods.toArray(new Method[0]);
    }

    /** Leaves out a method that the base lacks, which no interface has and so nothing calls. */
    private void declare(List<Method> methods, String name, MethodType method, int modifiers, String nameInBase) {
        int slot = Mirror.find(LambdaBase.class, nameInBase, method.toMethodDescriptorString());
        if (slot != 0) {
            methods.add(MethodPatch.make(type, name.intern(), method.parameterArray(), method.returnType(),
                    new Class<?>[0], modifiers, slot, null, null, null, null));
        }
    }

    SerializedLambda serialForm(Object[] captured) throws NotSerializableException {
        if (!site.isSerializable) {
            throw new NotSerializableException("Non-serializable lambda");
        }
        MethodHandleInfo body = site.implInfo;
        return new SerializedLambda(site.targetClass, internalName(site.interfaceClass), site.interfaceMethodName,
                site.interfaceMethodType.toMethodDescriptorString(), body.getReferenceKind(),
                internalName(body.getDeclaringClass()), body.getName(), body.getMethodType().toMethodDescriptorString(),
                site.dynamicMethodType.toMethodDescriptorString(), captured);
    }

    private static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
