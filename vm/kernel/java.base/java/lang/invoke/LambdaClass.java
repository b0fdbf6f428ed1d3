package java.lang.invoke;

import fulmar.invoke.Form;
import fulmar.invoke.MethodCall;
import fulmar.invoke.Value;
import fulmar.link.Transparent;
import fulmar.reflect.DerivedClass;
import fulmar.reflect.Mirror;
import fulmar.reflect.Primitives;
import fulmar.reflect.ProxyClass;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.internal.misc.Unsafe;

/** The class of a lambda that is linked at run time. Its methods are known by their names and descriptors. */
final class LambdaClass extends DerivedClass {
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final AbstractValidatingLambdaMetafactory site;
    /** The lambda's method and its bridges. Each takes the captured values first. */
    private final HashMap<String, MethodHandle> bodies = new HashMap<>();
    /** What each method of {@link LambdaBase} does, as far as they have been called. A race only loses one. */
    private Form[] forms = new Form[0];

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
        return FormHandle.adapt(body, method.insertParameterTypes(0, site.factoryType.ptypes()), true);
    }

    Object instance(Value captured) {
        try {
            LambdaBase lambda = (LambdaBase) Unsafe.getUnsafe().allocateInstance(type);
            lambda.type = this;
            lambda.captured = Value.take(captured, site.factoryType.parameterCount(), null);
            // As for final fields.
            VarHandle.releaseFence();
            return lambda;
        } catch (InstantiationException impossible) {
            throw new InternalError(impossible);
        }
    }

    /** The form takes the lambda first. */
    @Transparent
    Form formOf(int index, String selector) {
        Form[] known = forms;
        Form form = index < known.length ? known[index] : null;
        return form != null ? form : link(index, selector);
    }

    private Form link(int index, String selector) {
        MethodHandle body = bodies.get(selector);
        Form[] known = forms;
        known = Arrays.copyOf(known, Math.max(known.length, index + 1));
        if (body != null) {
            known[index] = withCaptured(FormHandle.formOf(body), site.factoryType.parameterCount());
        } else {
            Method method = findInherited(selector);
            known[index] = new MethodCall(MethodPatch.of(method).slot, false, method.getReturnType());
        }
        forms = known;
        return known[index];
    }

    private static Form withCaptured(Form body, int count) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                return body.call(Value.take(((LambdaBase) arguments.reference).captured, count, arguments.next));
            }
        };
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

    SerializedLambda serialForm(Value values) throws NotSerializableException {
        if (!site.isSerializable) {
            throw new NotSerializableException("Non-serializable lambda");
        }
        Object[] captured = new Object[site.factoryType.parameterCount()];
        for (int i = 0; i < captured.length; i++, values = values.next) {
            captured[i] = values.boxed(Primitives.letter(site.factoryType.parameterType(i)));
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
