package jdk.internal.reflect;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Construction;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

@Patch(MethodAccessorGenerator.class)
final class MethodAccessorGeneratorPatch {
    /** Makes a serializable class's instance with the constructor of its first other superclass. */
    private static final class SerializationAccessor extends SerializationConstructorAccessorImpl {
        private final Class<?> type;
        private final Constructor<?> constructor;
        /** Null until it is first used: a class may be described that can have no instances. */
        private Construction construction;

        SerializationAccessor(Class<?> type, Constructor<?> constructor) {
            this.type = type;
            this.constructor = constructor;
        }

        @Override
        public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
            Construction known = construction;
            if (known == null) {
                construction = known = new Construction(type, constructor);
            }
            Object made = known.newInstance(arguments);
            // The constructor that would have registered it has been skipped.
            if (!Finalizers.hasFinalizer(constructor.getDeclaringClass())) {
                Finalizers.register(made);
            }
            return made;
        }
    }

    @Substitute
    public SerializationConstructorAccessorImpl generateSerializationConstructor(
            Class<?> type, Class<?>[] parameters, Class<?>[] exceptions, int modifiers, Class<?> owner)
            throws NoSuchMethodException {
        return new SerializationAccessor(type, owner.getDeclaredConstructor(parameters));
    }
}
