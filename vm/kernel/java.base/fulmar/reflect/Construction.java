package fulmar.reflect;

import fulmar.Vm;
import fulmar.invoke.Value;
import fulmar.link.Transparent;
import java.lang.reflect.Constructor;
import java.lang.reflect.ConstructorPatch;
import java.lang.reflect.InvocationTargetException;
import jdk.internal.misc.Unsafe;

/** How reflection makes instances with one constructor, once access has been checked. */
public final class Construction {
    private final Class<?> type;
    private final Parameters parameters;
    private final int constructor;

    /** The constructor may be a superclass's. */
    public Construction(Class<?> type, Constructor<?> constructor) {
        Omissions.requireInstances(type);
        ConstructorPatch patch = ConstructorPatch.of(constructor);
        this.type = type;
        this.parameters = Parameters.of(patch.parameterTypes);
        this.constructor = patch.slot;
    }

    /** Each {@code Constructor.newInstance} asks whether its class is an enum. The flags say so without a search. */
    public static int getModifiers(Class<?> type) {
        return Vm.classFlags(type);
    }

    @Transparent
    public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
        Vm.initialize(type);
        Value values = Parameters.accept(parameters, arguments);
        Object made = Unsafe.getUnsafe().allocateInstance(type);
        try {
            Mirror.callVoid(constructor, new Value(made, 0, values));
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
        return made;
    }
}
