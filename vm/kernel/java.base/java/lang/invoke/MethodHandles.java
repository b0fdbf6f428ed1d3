package java.lang.invoke;

import fulmar.Modules;
import fulmar.Unsupported;
import fulmar.Vm;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import jdk.internal.reflect.Reflection;

/** The factories and combinators of handles that programs use. Loops and call sites are absent. */
public final class MethodHandles {
    private MethodHandles() {}

    public static Lookup lookup() {
        return new Lookup(Reflection.getCallerClass(), true);
    }

    public static Lookup publicLookup() {
        return new Lookup(Object.class, false);
    }

    public static Lookup privateLookupIn(Class<?> target, Lookup caller) throws IllegalAccessException {
        if (target.isPrimitive() || target.isArray()) {
            throw new IllegalArgumentException(target + " is not a class");
        }
        if (!caller.isPrivileged || Modules.isLibrary(target) && !Modules.isLibrary(caller.lookupClass)) {
            throw new IllegalAccessException(target.getModule() + " does not open " + target.getPackageName() + " to "
                    + caller.lookupClass.getModule());
        }
        return new Lookup(target, true);
    }

    public static final class Lookup {
        private static final int PUBLIC_MODES = 0x20;
        private static final int ALL_MODES = 0x5f;

        private final Class<?> lookupClass;
        private final boolean isPrivileged;

        private Lookup(Class<?> lookupClass, boolean isPrivileged) {
            this.lookupClass = lookupClass;
            this.isPrivileged = isPrivileged;
        }

        public Class<?> lookupClass() {
            return lookupClass;
        }

        public int lookupModes() {
            return isPrivileged ? ALL_MODES : PUBLIC_MODES;
        }

        public boolean hasFullPrivilegeAccess() {
            return isPrivileged;
        }

        public Lookup in(Class<?> other) {
            return new Lookup(other, isPrivileged && Reflection.areNestMates(lookupClass, other));
        }

        public Class<?> findClass(String name) throws ClassNotFoundException {
            return Class.forName(name, false, ClassLoader.getSystemClassLoader());
        }

        public Class<?> ensureInitialized(Class<?> type) {
            Vm.initialize(type);
            return type;
        }

        public Class<?> defineClass(byte[] bytes) {
            throw Unsupported.feature("defining classes at run time");
        }

        public MethodHandle findStatic(Class<?> owner, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return MemberHandles.of(check(MemberHandles.findMethod(owner, name, type), true), null, false);
        }

        public MethodHandle findVirtual(Class<?> owner, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return MemberHandles.of(check(MemberHandles.findMethod(owner, name, type), false), owner, true);
        }

        public MethodHandle findSpecial(Class<?> owner, String name, MethodType type, Class<?> caller)
                throws NoSuchMethodException, IllegalAccessException {
            return unreflectSpecial(MemberHandles.findMethod(owner, name, type), caller);
        }

        public MethodHandle findConstructor(Class<?> owner, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return unreflectConstructor(owner.getDeclaredConstructor(type.parameterArray()));
        }

        public MethodHandle bind(Object receiver, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            MethodHandle method = findVirtual(receiver.getClass(), name, type);
            return method.bindTo(receiver).withVarargs(method.isVarargsCollector());
        }

        public MethodHandle findGetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return findVarHandle(owner, name, type).accessor("get");
        }

        public MethodHandle findSetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return setter(check(MemberHandles.findField(owner, name, type), false), owner);
        }

        public MethodHandle findStaticGetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return findStaticVarHandle(owner, name, type).accessor("get");
        }

        public MethodHandle findStaticSetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return setter(check(MemberHandles.findField(owner, name, type), true), owner);
        }

        public VarHandle findVarHandle(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return variable(check(MemberHandles.findField(owner, name, type), false), owner);
        }

        public VarHandle findStaticVarHandle(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return variable(check(MemberHandles.findField(owner, name, type), true), owner);
        }

        public MethodHandle unreflect(Method method) throws IllegalAccessException {
            return MemberHandles.of(check(method), method.getDeclaringClass(), true);
        }

        public MethodHandle unreflectSpecial(Method method, Class<?> caller) throws IllegalAccessException {
            if (!isPrivileged || caller != lookupClass && !method.getDeclaringClass().isInterface()) {
                throw new IllegalAccessException("no private access for invokespecial: " + caller + ", from " + this);
            }
            return MemberHandles.of(check(method, false), caller, false);
        }

        public MethodHandle unreflectConstructor(Constructor<?> constructor) throws IllegalAccessException {
            return MemberHandles.of(check(constructor));
        }

        public MethodHandle unreflectGetter(Field field) throws IllegalAccessException {
            return unreflectVarHandle(field).accessor("get");
        }

        public MethodHandle unreflectSetter(Field field) throws IllegalAccessException {
            return setter(check(field), field.getDeclaringClass());
        }

        public VarHandle unreflectVarHandle(Field field) throws IllegalAccessException {
            return variable(check(field), field.getDeclaringClass());
        }

        private static VarHandle variable(Field field, Class<?> receiver) {
            return MemoryHandle.ofField(field, receiver, Modifier.isFinal(field.getModifiers()));
        }

        @SuppressWarnings("deprecation")
        private static MethodHandle setter(Field field, Class<?> receiver) throws IllegalAccessException {
            if (Modifier.isFinal(field.getModifiers())
                    && (!field.isAccessible() || Reflection.isTrustedFinalField(field))) {
                throw new IllegalAccessException("final field has no write access: " + field);
            }
            return MemoryHandle.ofField(field, receiver, false).accessor("set");
        }

        private <T extends AccessibleObject & Member> T check(T member, boolean isStatic)
                throws IllegalAccessException {
            if (Modifier.isStatic(member.getModifiers()) != isStatic) {
                throw new IllegalAccessException(
                        (isStatic ? "expected a static member: " : "expected a non-static member: ") + member);
            }
            return check(member);
        }

        @SuppressWarnings("deprecation")
        private <T extends AccessibleObject & Member> T check(T member) throws IllegalAccessException {
            Class<?> owner = member.getDeclaringClass();
            boolean isAllowed = member.isAccessible() || (isPrivileged
                    ? Reflection.verifyMemberAccess(lookupClass, owner, lookupClass, member.getModifiers())
                    : Reflection.verifyPublicMemberAccess(owner, member.getModifiers()));
            if (!isAllowed) {
                throw new IllegalAccessException("member is not accessible: " + member + ", from " + this);
            }
            return member;
        }

        @Override
        public String toString() {
            return lookupClass.getName() + (isPrivileged ? "" : "/publicLookup");
        }
    }

    public static VarHandle arrayElementVarHandle(Class<?> array) {
        return MemoryHandle.ofElement(array);
    }

    public static VarHandle byteArrayViewVarHandle(Class<?> view, ByteOrder order) {
        return new ViewHandle(byte[].class, view, order);
    }

    public static VarHandle byteBufferViewVarHandle(Class<?> view, ByteOrder order) {
        return new ViewHandle(ByteBuffer.class, view, order);
    }

    public static MethodHandle arrayElementGetter(Class<?> array) {
        return arrayElementVarHandle(array).accessor("get");
    }

    public static MethodHandle arrayElementSetter(Class<?> array) {
        return arrayElementVarHandle(array).accessor("set");
    }

    public static MethodHandle arrayLength(Class<?> array) {
        return new MethodHandle(MethodType.methodType(int.class, array), arguments -> Array.getLength(arguments[0]));
    }

    public static MethodHandle arrayConstructor(Class<?> array) {
        return new MethodHandle(MethodType.methodType(array, int.class),
                arguments -> Array.newInstance(array.getComponentType(), (Integer) arguments[0]));
    }

    public static MethodHandle constant(Class<?> type, Object value) {
        return insertArguments(identity(type), 0, new Object[] {value});
    }

    public static MethodHandle identity(Class<?> type) {
        return new MethodHandle(MethodType.methodType(type, type), arguments -> arguments[0]);
    }

    public static MethodHandle zero(Class<?> type) {
        return empty(MethodType.methodType(type));
    }

    public static MethodHandle empty(MethodType type) {
        return new MethodHandle(type, arguments -> MethodHandle.zero(type.returnType()));
    }

    public static MethodHandle throwException(Class<?> result, Class<? extends Throwable> exception) {
        return new MethodHandle(MethodType.methodType(result, exception), arguments -> {
            throw (Throwable) arguments[0];
        });
    }

    public static MethodHandle invoker(MethodType type) {
        return new MethodHandle(type.insertParameterTypes(0, MethodHandle.class), arguments ->
                ((MethodHandle) arguments[0]).asType(type).function.apply(MethodHandle.splice(arguments, 0, 1)));
    }

    public static MethodHandle exactInvoker(MethodType type) {
        return new MethodHandle(type.insertParameterTypes(0, MethodHandle.class), arguments -> PolymorphicCalls
                .exactly((MethodHandle) arguments[0], type).function.apply(MethodHandle.splice(arguments, 0, 1)));
    }

    public static MethodHandle insertArguments(MethodHandle target, int position, Object... values) {
        require(position >= 0 && position + values.length <= target.type.parameterCount(), "no argument to insert");
        Object[] bound = new Object[values.length];
        for (int i = 0; i < bound.length; i++) {
            bound[i] = MethodHandle.convert(values[i], target.type.parameterType(position + i));
        }
        return new MethodHandle(target.type.dropParameterTypes(position, position + bound.length),
                arguments -> target.function.apply(MethodHandle.splice(arguments, position, 0, bound)));
    }

    public static MethodHandle dropArguments(MethodHandle target, int position, Class<?>... types) {
        require(position >= 0 && position <= target.type.parameterCount(), "no argument type to remove");
        return new MethodHandle(target.type.insertParameterTypes(position, types),
                arguments -> target.function.apply(MethodHandle.splice(arguments, position, types.length)));
    }

    public static MethodHandle dropArguments(MethodHandle target, int position, List<Class<?>> types) {
        return dropArguments(target, position, types.toArray(new Class<?>[0]));
    }

    public static MethodHandle dropReturn(MethodHandle target) {
        return target.asType(target.type.changeReturnType(void.class));
    }

    public static MethodHandle permuteArguments(MethodHandle target, MethodType type, int... reorder) {
        int[] sources = reorder.clone();
        Class<?>[] permuted = new Class<?>[sources.length];
        for (int i = 0; i < sources.length; i++) {
            require(sources[i] >= 0 && sources[i] < type.parameterCount(), "index is out of bounds for new type");
            permuted[i] = type.parameterType(sources[i]);
        }
        require(MethodType.methodType(type.returnType(), permuted) == target.type, "types do not match");
        return new MethodHandle(type, arguments -> {
            Object[] reordered = new Object[sources.length];
            for (int i = 0; i < sources.length; i++) {
                reordered[i] = arguments[sources[i]];
            }
            return target.function.apply(reordered);
        });
    }

    public static MethodHandle filterArguments(MethodHandle target, int position, MethodHandle... filters) {
        // The outermost filter runs first.
        for (int i = filters.length - 1; i >= 0; i--) {
            if (filters[i] != null) {
                require(filters[i].type.parameterCount() == 1, "target and filter types do not match");
                target = collectArguments(target, position + i, filters[i]);
            }
        }
        return target;
    }

    public static MethodHandle collectArguments(MethodHandle target, int position, MethodHandle filter) {
        int results = resultCount(target, position, filter);
        int count = filter.type.parameterCount();
        MethodType type = target.type.dropParameterTypes(position, position + results)
                .insertParameterTypes(position, filter.type.parameterArray());
        return new MethodHandle(type, arguments -> {
            Object[] result = {filter.function.apply(Arrays.copyOfRange(arguments, position, position + count))};
            return target.function.apply(
                    MethodHandle.splice(arguments, position, count, Arrays.copyOf(result, results)));
        });
    }

    public static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
        require(filter.type.parameterCount() == resultCount(filter, 0, target), "target and filter types do not match");
        return collectArguments(filter, 0, target);
    }

    public static MethodHandle foldArguments(MethodHandle target, MethodHandle combiner) {
        return foldArguments(target, 0, combiner);
    }

    public static MethodHandle foldArguments(MethodHandle target, int position, MethodHandle combiner) {
        int results = resultCount(target, position, combiner);
        int count = combiner.type.parameterCount();
        MethodType type = target.type.dropParameterTypes(position, position + results);
        requireLeading(combiner.type, type.dropParameterTypes(0, position));
        return new MethodHandle(type, arguments -> {
            Object[] result = {combiner.function.apply(Arrays.copyOfRange(arguments, position, position + count))};
            return target.function.apply(MethodHandle.splice(arguments, position, 0, Arrays.copyOf(result, results)));
        });
    }

    /** How many arguments of {@code target}, from {@code position} on, {@code source} provides. */
    private static int resultCount(MethodHandle target, int position, MethodHandle source) {
        Class<?> result = source.type.returnType();
        require(result == void.class
                || position < target.type.parameterCount() && target.type.parameterType(position) == result,
                "target and filter types do not match");
        return result == void.class ? 0 : 1;
    }

    public static MethodHandle guardWithTest(MethodHandle test, MethodHandle target, MethodHandle fallback) {
        require(target.type == fallback.type && test.type.returnType() == boolean.class, "guard types do not match");
        requireLeading(test.type, target.type);
        return new MethodHandle(target.type, arguments ->
                ((Boolean) applyToLeading(test, arguments) ? target : fallback).function.apply(arguments));
    }

    public static MethodHandle catchException(
            MethodHandle target, Class<? extends Throwable> exception, MethodHandle handler) {
        require(handler.type.returnType() == target.type.returnType() && handler.type.parameterCount() > 0
                && handler.type.parameterType(0).isAssignableFrom(exception), "handler does not match target");
        requireLeading(handler.type.dropParameterTypes(0, 1), target.type);
        return new MethodHandle(target.type, arguments -> {
            try {
                return target.function.apply(arguments.clone());
            } catch (Throwable thrown) {
                if (!exception.isInstance(thrown)) {
                    throw thrown;
                }
                return applyToLeading(handler, MethodHandle.splice(arguments, 0, 0, thrown));
            }
        });
    }

    public static MethodHandle tryFinally(MethodHandle target, MethodHandle cleanup) {
        Class<?> type = target.type.returnType();
        require(cleanup.type.returnType() == type, "target and cleanup return types do not match");
        int leading = type == void.class ? 1 : 2;
        return new MethodHandle(target.type, arguments -> {
            Object[] outcome = {null, MethodHandle.zero(type)};
            try {
                outcome[1] = target.function.apply(arguments.clone());
            } catch (Throwable thrown) {
                outcome[0] = thrown;
            }
            Object[] all = MethodHandle.splice(arguments, 0, 0, Arrays.copyOf(outcome, leading));
            Object result = applyToLeading(cleanup, all);
            if (outcome[0] instanceof Throwable thrown) {
                throw thrown;
            }
            return result;
        });
    }

    private static Object applyToLeading(MethodHandle handle, Object[] arguments) throws Throwable {
        return handle.function.apply(Arrays.copyOf(arguments, handle.type.parameterCount()));
    }

    private static void requireLeading(MethodType leading, MethodType whole) {
        int count = leading.parameterCount();
        require(count <= whole.parameterCount()
                && Arrays.equals(leading.parameterArray(), Arrays.copyOf(whole.parameterArray(), count)),
                "parameter types do not match");
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
